import type { InputBoxLook } from '../input-box-look.ts';

export const codexInputBox: InputBoxLook = { mark: /^›(?: |$)/, edge: /^─*\s*$/, busy: /\(.*\besc to interrupt\)/ };
