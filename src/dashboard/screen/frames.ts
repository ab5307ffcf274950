import { ADAPTERS } from '../../hosts/adapters.ts';
import { plural } from '../../text/format.ts';
import { span, type Row, type Span, type Tone } from '../../text/line.ts';
import { fitRow, rowWidth } from '../../text/wrap.ts';
import { currentCard, topPage } from '../focus.ts';
import type { Card } from '../panel.ts';
import type { DashboardState } from '../store.ts';
import type { MenuLayout } from './menu.ts';
import { planScreen, type Viewport } from './plan.ts';

/** A bordered card or page, ready to draw. */
export type Frame = {
  readonly columns: number;
  readonly tone: Tone;
  readonly top: Row;
  readonly rows: readonly Row[];
  readonly bottom: Row;
  readonly showsEnd: boolean;
  readonly menu?: MenuLayout;
};

export function cardFrame(state: DashboardState): Frame | undefined {
  const card = currentCard(state);
  const { viewport, cardColumns: columns, menu } = planScreen(state);
  if (!card || !viewport || !state.cardView || topPage(state)) return undefined;
  const tone = card.retired === undefined ? (card.tone ?? 'attention') : 'dim';
  const position = state.cards.length > 1 ? `${state.cards.indexOf(card) + 1} of ${state.cards.length}` : '';
  const visible = viewport.layout.rows(viewport.scroll, viewport.rows);
  const rows = card.retired === undefined ? visible : visible.map((row) => row.map(({ text }) => span(text, 'dim')));
  return {
    ...frame(viewport, columns, tone, menu ? [...rows, []] : rows),
    top: border('╭╮', cardTitle(card, tone), position, columns, tone),
    ...(card.retired && { bottom: border('╰╯', [span(`Retired: ${card.retired}`, 'attention')], '', columns, tone) }),
    menu,
  };
}

export function pageFrame(state: DashboardState): Frame | undefined {
  const view = topPage(state);
  const { viewport } = planScreen(state);
  if (!view || !viewport) return undefined;
  const { layout, scroll } = viewport;
  const visible = layout.rows(scroll, viewport.rows);
  const pointer = (index: number): Span => span(layout.lineOf(scroll + index) === view.cursor ? '› ' : '  ', 'accent');
  const rows = Array.from({ length: viewport.rows }, (_, index): Row => {
    const row = visible[index];
    return row && view.page.isSelectable ? [pointer(index), ...row] : (row ?? []);
  });
  const { columns } = state.size;
  return {
    ...frame(viewport, columns, 'dim', rows),
    top: border('╭╮', [span(view.page.title, 'strong')], '', columns, 'dim'),
  };
}

function frame(viewport: Viewport, columns: number, tone: Tone, rows: readonly Row[]): Omit<Frame, 'top'> {
  const below = viewport.maxScroll - viewport.scroll;
  const overflow = [
    span(viewport.scroll > 0 ? `↑ ${viewport.scroll}${below > 0 ? '  ' : ' above'}` : '', 'dim'),
    span(below > 0 ? `↓ ${plural(below, 'more line')}` : '', 'strong'),
  ];
  return {
    columns,
    tone,
    rows,
    bottom: border('╰╯', overflow, '', columns, tone),
    showsEnd: below === 0 && viewport.rows > 0,
  };
}

function cardTitle({ title, session, project }: Card, tone: Tone): Span[] {
  const owner = session ? [session.project, ADAPTERS[session.host].label] : project ? [project.name] : [];
  return [span(title, tone === 'dim' ? tone : 'strong'), span(owner.map((part) => ` · ${part}`).join(''))];
}

function border([left, right]: string, label: readonly Span[], note: string, columns: number, tone: Tone): Row {
  const end = note ? [span(` ${note} `, 'dim'), span(`─${right}`, tone)] : [span(`─${right}`, tone)];
  const fitted = rowWidth(label) > 0 ? [span(' '), ...fitRow(label, columns - rowWidth(end) - 4), span(' ')] : [];
  const fill = '─'.repeat(Math.max(0, columns - 2 - rowWidth(fitted) - rowWidth(end)));
  return [span(`${left}─`, tone), ...fitted, span(fill, tone), ...end];
}
