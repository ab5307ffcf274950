/** How a host draws the box in which a prompt is typed. Each pattern is for one row. */
export type InputBoxLook = {
  /** Starts the first row, unless the box is in shell mode. */
  readonly mark: RegExp;
  /** The rows just above and below. */
  readonly edge: RegExp;
  /** Near the box while a turn runs. */
  readonly busy: RegExp;
  /** What an empty box shows. Without it, dim text is taken for a hint. */
  readonly hint?: RegExp;
  /** What stands for a long paste, without its white space. */
  readonly foldedPaste?: RegExp;
};
