import type { rules } from '@secretlint/secretlint-rule-preset-recommend';

/** Each pattern's first group is the secret. */
const FORMATS: Readonly<Record<string, RegExp>> = {
  'AWS access key id': /\b((?:AKIA|ASIA)[A-Z\d]{16})(?![\w+/])/g,
  'AWS secret access key': /secret_?access_?key["']?\s*(?:=>|[:=])\s*["']?([a-z\d/+]{40})(?![\w+/])/gi,
  'Stripe key': /\b((?:[sr]k_live|whsec)_[a-zA-Z\d]{24,})/g,
  'Google API key': /\b(AIza[\w-]{35})(?![\w+/-])/g,
  'Google client secret': /\b(GOCSPX-[\w-]{28})/g,
  'PyPI token': /\b(pypi-Ag[\w-]{50,})/g,
  'Azure storage key': /\bAccountKey=([a-zA-Z\d+/]{86}==)/g,
  'password in a URL':
    /\b((?:rediss?|amqps?|smtps?|mssql|mariadb|\w+\+\w+):\/\/[^\s:/]{0,100}:[^\s/@]{8,200}@[\w.-]+)/g,
};

const NAMED_VALUE =
  /(?:pass(?:word|wd)|secret|(?:api|auth|access|bot)_?token|(?:api|secret|private)[_-]?key(?:_base)?)["']?[ \t]*(?::=|=>|[:=])[ \t]*(?:["']([^\s"']{12,200})["']|([\w+/=!@#%^&*-]{12,200})[ \t\r]*$)/gim;

/** What secretlint's preset misses. As a rule of secretlint's, it obeys the same comments. */
export const ownRule: (typeof rules)[number] = {
  messages: {},
  meta: { id: 'paqad', type: 'scanner', recommended: true, supportedContentTypes: ['text'] },
  create: (context) => ({
    file({ content }) {
      const report = (kind: string, { 0: whole, index }: RegExpExecArray, value: string): void =>
        context.report({
          message: { message: kind, messageId: kind, data: { value } },
          range: [index, index + whole.length],
        });
      for (const [kind, format] of Object.entries(FORMATS)) {
        for (const match of content.matchAll(format)) report(kind, match, match[1] ?? '');
      }
      for (const match of content.matchAll(NAMED_VALUE)) {
        const value = match[1] ?? match[2] ?? '';
        if (looksRandom(value)) report('password or key', match, value);
      }
    },
  }),
};

/** Words and identifiers keep to one kind of character for long stretches. Generated values do not. */
function looksRandom(value: string): boolean {
  if (/^(?:0x|\$|pk_|[sr]k_test_)|[(){}<>[\]\\]|abcdef|123456/i.test(value)) return false;
  if (/^[\da-f]{32,}$/.test(value)) return new Set(value).size >= 10;
  const stretches = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+|./g) ?? [];
  return [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value)) && stretches.length >= value.length * 0.36;
}
