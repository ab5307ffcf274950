import type { InputBoxLook } from '../input-box-look.ts';

export const claudeInputBox: InputBoxLook = { mark: /^❯(?:\s|$)/, edge: /^─{3}/, busy: /^ {2}.*\besc to interrupt\b/ };
