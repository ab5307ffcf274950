const WORDS = 'example sample placeholder dummy fake your replace redacted insert xxxx mock';
// A random token holds such letters in mixed case far more often than as a word.
const WORD = new RegExp(
  WORDS.split(' ')
    .flatMap((word) => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)])
    .join('|'),
);
const TEMPLATE = /<.+>|\[.+\]|\{.*\}|^\$|%[s(]|\.\.\.|…|\*{3}|([a-zA-Z\d])\1{7}/;
const STOCK_PHRASE = /^(?:my|db|the|test|dev)?[_-]?(?:pass(?:word)?|secret)\d*$|change[_-]?(?:me|this|it)|[_-]here$/i;
/** Parts of the keys printed in the manuals of GitHub and of Azure's storage emulator. */
const DOCUMENTED = /16C7e42F292c6912E7710c|Eby8vdM02xNOcqFlqUwJPL/;
const LOCAL_HOST = /^(?:[\w-]+|127\.[\d.]+|0\.0\.0\.0|(?:.+\.)?(?:example(?:\.\w+)?|test|local|localhost|invalid))$/;

/** Whether something in the shape of a secret stands in for one. */
export function isPlaceholder(value: string): boolean {
  if (value.startsWith('-----BEGIN')) return false;
  const [, user, password, host = ''] = /:\/\/([^:/]*):([^@]+)@([\w.-]*)/.exec(value) ?? [];
  if (password === undefined) return standsIn(value) || /^x(?:ox.|app)-(?:.{0,24}|\D*)$/.test(value);
  return password === user || standsIn(password) || (LOCAL_HOST.test(host) && /^[a-z_-]*\d*$/.test(password));
}

function standsIn(text: string): boolean {
  return [WORD, TEMPLATE, STOCK_PHRASE, DOCUMENTED].some((sign) => sign.test(text));
}
