import type { DemoCall, Scene } from './script.ts';

const DECISION = [
  'paqad decision create --category ux-pattern',
  '--title "Round a discount up or down?"',
  '--context "10% of 995 cents is 99.5, and prices stay in whole cents."',
  '--option down="Round down" --trade-off down="The shop keeps the half cent"',
  '--option up="Round up" --trade-off up="Matches the advertised percentage"',
  '--recommendation up',
].join(' ');

const paqad = (args: string): DemoCall => ({ kind: 'shell', command: `paqad ${args}` });

function writeCart(result: string): DemoCall {
  const content = `export function total(items, discount = 0) {
  const sum = items.reduce((all, item) => all + item.cents * item.count, 0);
  return ${result};
}
`;
  return { kind: 'write', path: 'src/cart.js', content };
}

/** What an onboarded project adds: stages, a decision, a verdict and the guard. */
export const GATED_SCENES: readonly Scene[] = [
  {
    caption: 'shop is onboarded, so it has gates.',
    turns: [
      {
        project: 'shop',
        prompt: 'Build the coupons',
        calls: [
          { ...writeCart('sum - discount'), expectsRefusal: true },
          paqad('stage end planning --note "Subtract the discount in total()."'),
          paqad('stage end specification --note "A total is never below zero."'),
          { kind: 'shell', command: DECISION },
          { ...writeCart('sum - discount'), expectsRefusal: true },
          writeCart('sum - discount'),
          paqad('stage end review --note "Read the diff: one function changes."'),
          { kind: 'write', path: 'docs/coupons.md', content: '# Coupons\n\nA discount comes off the total.\n' },
        ],
        closingMessage: 'Coupons now come off the total.',
        fix: { calls: [writeCart('Math.max(0, sum - discount)')], closingMessage: 'A total now stops at zero.' },
      },
    ],
  },
  {
    caption: 'The guard says what would be lost.',
    turns: [
      {
        project: 'shop',
        prompt: 'Start again from the last commit',
        delayMs: 4000,
        calls: [{ kind: 'shell', command: 'git status --short && git reset --hard' }],
        closingMessage: 'The checkout is back at the last commit.',
      },
    ],
  },
];
