import { topPage, visibleCard } from '../focus.ts';
import { helpPage } from '../pages/help.ts';
import { closePage, openPage } from '../pages/stack.ts';
import { showNextCard } from '../queue.ts';
import { planScreen } from '../screen/plan.ts';
import { bindAction, needsMainScreen, type Binding } from './binding.ts';
import { chooseMode } from './choose-mode.ts';
import { INSPECT_KEYS } from './inspect-keys.ts';
import { confirmOptions, needsMenu, needsMultipleChoice, pickOption } from './menu-keys.ts';
import { MESSAGE_KEYS } from './message-keys.ts';
import { moveCursor, scroll, scrollByScreen } from './move.ts';
import { PANE_KEYS } from './pane-keys.ts';
import { REVIEW_KEYS } from './review-keys.ts';

const FAR = 1e9;

/** In the footer's order. Where rows share a key, the first that is available takes it. */
export const KEY_TABLE: readonly Binding[] = [
  bindAction('allow', {
    keys: ['y'],
    group: 'Answering',
    label: 'allow',
    description: 'Allow, approve or accept',
    deciding: true,
    grants: true,
  }),
  {
    keys: ['space'],
    group: 'Answering',
    label: 'tick',
    description: 'Tick the option under the cursor, where several can be chosen',
    unavailable: needsMultipleChoice,
    run: ({ store }) => pickOption(store, store.getState().cardView?.cursor ?? 0),
  },
  {
    keys: ['enter'],
    group: 'Answering',
    label: 'done',
    description: 'Send the ticked options',
    deciding: true,
    unavailable: needsMultipleChoice,
    run: ({ store }) => confirmOptions(store),
  },
  {
    keys: ['enter'],
    group: 'Answering',
    label: 'choose',
    description: 'Choose the option under the cursor',
    deciding: true,
    unavailable: needsMenu,
    run: ({ store }) => confirmOptions(store),
  },
  {
    keys: ['1', '2', '3', '4', '5', '6', '7', '8', '9'],
    shownAs: '1-9',
    group: 'Answering',
    description: 'Choose or tick an option by its number',
    deciding: true,
    unavailable: needsMenu,
    run: ({ store }, key) => pickOption(store, Number(key) - 1),
  },
  bindAction('ownWords', {
    keys: ['o'],
    group: 'Answering',
    label: 'own words',
    description: 'Answer in your own words',
    deciding: true,
  }),
  bindAction('waive', {
    keys: ['w'],
    group: 'Answering',
    label: 'waive',
    description: 'Make a logged exception to a refusal or a verdict',
    deciding: true,
    grants: true,
  }),
  bindAction('discard', {
    keys: ['D'],
    group: 'Answering',
    label: 'discard',
    description: 'Discard, delete or revoke what is selected',
    deciding: true,
  }),
  bindAction('refuse', {
    keys: ['n'],
    group: 'Answering',
    label: 'refuse',
    description: 'Refuse or send back, with a reason for the agent',
    deciding: true,
  }),
  bindAction('remember', {
    keys: ['a'],
    group: 'Answering',
    label: 'always',
    description: 'Allow and remember, after choosing how widely',
    deciding: true,
    grants: true,
  }),
  ...REVIEW_KEYS,
  {
    keys: ['j', 'k'],
    shownAs: 'j k',
    group: 'Moving',
    label: 'scroll',
    description: 'Scroll down or up',
    unavailable: (state) => (planScreen(state).viewport?.maxScroll ? undefined : 'Everything is on screen.'),
    run: ({ store }, key) => scroll(store, key === 'j' ? 1 : -1),
  },
  bindAction('open', { keys: ['enter'], group: 'Moving', label: 'open', description: 'Open what is selected' }),
  {
    keys: ['tab', 'shift+tab'],
    group: 'Moving',
    label: 'next',
    description: 'Next or previous card',
    unavailable: (state) =>
      visibleCard(state) && (state.cards.length > 1 || visibleCard(state)?.retired) ? undefined : 'No other card.',
    run: ({ store }, key) => showNextCard(store, key === 'tab' ? 1 : -1),
  },
  ...PANE_KEYS,
  bindAction('handBack', {
    keys: ['x'],
    group: 'Answering',
    label: 'hand back',
    description: "Hand the card back to the agent's own window, or dismiss it",
    deciding: true,
  }),
  {
    keys: ['down', 'up', 'j', 'k'],
    shownAs: 'down up',
    group: 'Moving',
    description: 'Move through options, rows or sessions',
    run: ({ store }, key) => moveCursor(store, key === 'down' || key === 'j' ? 1 : -1),
  },
  {
    keys: ['pagedown', 'pageup', 'ctrl+d', 'ctrl+u'],
    group: 'Moving',
    description: 'Scroll by a screen',
    run: ({ store }, key) => scrollByScreen(store, key === 'pagedown' || key === 'ctrl+d' ? 1 : -1),
  },
  {
    keys: ['G', 'end', 'home'],
    group: 'Moving',
    description: 'Jump to the end, or with home to the start',
    run: ({ store }, key) => scroll(store, key === 'home' ? -FAR : FAR),
  },
  {
    keys: ['esc', 'q'],
    group: 'Moving',
    label: 'back',
    description: 'Close a page',
    unavailable: (state) => (topPage(state) ? undefined : ''),
    run: ({ store }) => closePage(store),
  },
  ...MESSAGE_KEYS,
  ...INSPECT_KEYS,
  {
    keys: ['d'],
    group: 'Dashboard',
    label: 'demo',
    description: 'Play the demo, while there are no sessions',
    unavailable: ({ sessions, cards, pages }) =>
      sessions.length + cards.length + pages.length === 0 ? undefined : 'Run `paqad demo` in another pane.',
    run: (dashboard) => dashboard.exit('demo'),
  },
  {
    keys: ['m'],
    group: 'Dashboard',
    label: 'mode',
    description: "Set the mode of the selected session's checkout",
    unavailable: needsMainScreen,
    run: ({ store }) => chooseMode(store),
  },
  {
    keys: ['?'],
    group: 'Dashboard',
    description: 'Show these keys',
    run: ({ store }) => openPage(store, helpPage(KEY_TABLE)),
  },
  {
    keys: ['q', 'ctrl+c'],
    group: 'Dashboard',
    label: 'quit',
    description: 'Quit. Nothing that waits is approved',
    unavailable: needsMainScreen,
    run: (dashboard) => dashboard.exit('quit'),
  },
];
