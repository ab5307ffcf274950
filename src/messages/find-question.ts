const FENCED_CODE = /^[ \t]*(`{3,}|~{3,})[^]*?(?:^[ \t]*\1.*$|(?![^]))/gm;
const LIST_ITEM = /^\s*(?:[-*+•]|\(?\w{1,2}[.)])\s/;
const NOT_ASKING = /^(?: {4}|\t|\s*[>#|])/;
const ENDS_IN_QUESTION = /[^\s?][*_]*\s?[?？؟]+[!*_)\s\p{Extended_Pictographic}\uFE0F]*$/u;
/** What follows a question that is really put to the reader. A rhetorical one is followed by its answer. */
const AWAITS_ANSWER =
  /[?？][*_)]*\s+[*_]*(?:\(.*\)|(?:if (?:so|not|yes|you)|otherwise|let me know|please|just (?:say|tell)|tell me|say|reply|I(?:['’](?:ll|d)| (?:will|would|can|could|recommend|suggest|need)))\b[^?]{0,200})$/i;

/** The question on which a message ends, with the options listed below it. Nothing for one asked along the way. */
export function findClosingQuestion(message: string): string | undefined {
  const lines = message
    .replace(/\r\n/g, '\n')
    .replace(FENCED_CODE, '>')
    .split('\n')
    .filter((text) => text.trim() !== '');
  const lastProse = lines.findLastIndex((text) => !LIST_ITEM.test(text) && !/^ {2,3}\S/.test(text));
  // The last line, the line that leads into a closing list, or a question and its follow-up on the next line.
  const starts = [
    lines.length - 1,
    ...(lines.length - lastProse > 2 && /\b(?:you|I|we|which)\b/i.test(lines[lastProse] ?? '') ? [lastProse] : []),
  ];
  const start = starts.find((index) => isAsking(lines[index] ?? ''));
  if (start !== undefined)
    return lines.slice(LIST_ITEM.test(lines[start] ?? '') ? Math.max(lastProse, 0) : start).join('\n');
  const [before = '', last = ''] = lines.slice(-2);
  return isAsking(before) && isAsking(`${before} ${last}`) ? `${before}\n${last}` : undefined;
}

function isAsking(text: string): boolean {
  const prose = text.slice(-1000).replace(/`[^`]*`|\bhttps?:\S*[^\s?]/g, 'x');
  return !NOT_ASKING.test(text) && (ENDS_IN_QUESTION.test(prose) || AWAITS_ANSWER.test(prose));
}
