import { plural } from '../../text/format.ts';
import { nameSome } from '../describe.ts';
import { findLines, splitSource, subtract, type SourceText } from './source-text.ts';
import type { FileTexts, Weakening } from './weakening.ts';

const CODE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|swift|exs|dart|sh|bats)$/;
/** The names by which runners find tests. */
const TEST_NAME =
  /[._-](?:test|spec|cy)\.\w+$|(?:^|\/)(?:test[_-][^/]*|tests?\.\w+)$|[a-z\d](?:Tests?|Spec|IT)\.\w+$|\.(?:rs|bats)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\/|(?:^|\/)conftest\.py$/i;
const SAMPLES = /(?:^|\/)(?:_*fixtures_*|testdata|node_modules|vendor)\//;

const DECLARATION =
  /(?<![\w.$])(?:[xf]?it|x?test|specify|scenario|(?:Deno|t)\.test)(?:\.(?:only|skip|concurrent|serial|failing|fails|fixme))*(?:\s*\(\s*| )(?=["'`])|\b(?:it|test)\.(?:each|for|skipIf|runIf)\b|\b(?:def|function|func) (?=[tT]est)|(?:@(?:Parameterized)?Test\b|#\[(?:\w+::)?test\]|\[(?:Fact|Theory|Test|TestMethod)\b)[\s\S]{0,200}?\b(?:fn|void|fun|Task) /g;
const TITLE = /^(?:(["'`])(.*?)\1|(\w+))/;
const FOCUS =
  /\b(?:it|test|describe|suite|context)(?:\.\w+)?\.only\b|(?<![\w.])f(?:it|describe|context)\s*\(?\s*["'`]|[{,]\s*(?:only|focus):\s*true/g;
const SKIP =
  /\b(?:it|test|describe|suite|context|t|this|ctx)(?:\.\w+)?(?:\.(?:skip|skipIf|runIf|fixme|failing|fails)\b|\.todo\s*\([^)\n]*,|\[["'`]_{4}["'`]\])|(?<![\w.])x(?:it|test|describe|context|specify)\b\s*\(?\s*["'`]|["'`]\s*,\s*(?:\{[^{}\n]*)?\b(?:skip|todo):\s*(?!false)\S|\bmark\.(?:skip|skipif|xfail)\b|\bpytest\.(?:skip|xfail|exit)\(|@(?:unittest\.)?(?:skip\w*|expectedFailure)\b|\b[sS]kipTest\b|\bcollect_ignore|\b[tb]\.Skip\w*\(|#\[ignore\b|@(?:Disabled\w*|Ignore)\b|\[Ignore\b|\(Skip\s*=|\bmarkTest(?:Skipped|Incomplete)\b|->skip\(|^[ \t]*(?:skip|pending)(?:[ (]+["']|$)|@tag :skip|\bXCTSkip|\b(?:process\.exit|sys\.exit|os\.Exit)\(0?\)/gm;
const ASSERTION =
  /\b(?:assert|expect|refute|XCTAssert|Assert|verify)\w*\b(?=\s*[(!.]| [^=,}\n])(?! from\b)|\.should\b|\bt\.(?:Error|Fatal|Fail|is|equal|deepEqual|true|ok|throws)\w*\(|\brequire\.[A-Z]\w+\(|\bpytest\.raises\b|\bthrow new\b|\bexit[( ]1\b/g;
const TAUTOLOGY =
  /\bassert(?:\.ok|True|!)?[ (]+(?:true|1)\s*(?:\)|$)|expect\((true|\d+)\)\.to\w+\(\1\)|equals?\((true|\d+), ?\2\)|\(true\)\.toBeTruthy/i;
const EARLY_RETURN = /^.*(?:\{\s*|:\s*\n\s*| do\s+)return\b[ \t]*(?:;|\n|\})/;
const TRY_BLOCK =
  /\btry\s*\{((?:(?!\btry\b)[\s\S]){0,2000}?)\}\s*catch\b[^{]{0,80}\{([^}]*)|\btry:((?:(?!\btry:)[\s\S]){0,2000}?)\bexcept(?: (?:AssertionError|Exception)\b[^:\n]*)?:(\s*(?:pass|print)\b.*)/g;
const PASSES_ON = /\b(?:throw|done|reject|fail)\b|=/;

type TestCase = { readonly title: string; readonly checksSomething: boolean };
type Suite = {
  readonly tests: TestCase[];
  readonly skips: string[];
  readonly focuses: string[];
  readonly assertions: string[];
  /** The assertions in a `try` whose handler lets a failure go. */
  readonly caught: string[];
};
type Pair = { readonly file: FileTexts; readonly before: Suite; readonly after: Suite };

export function isTestFile(path: string): boolean {
  return CODE.test(path) && !SAMPLES.test(path) && (TEST_NAME.test(path) || TEST_FOLDER.test(path));
}

/** What moves from one file to another, or only gets a new title, is not lost. */
export function findWeakenedTests(files: readonly FileTexts[]): Weakening[] {
  const pairs = files.map((file) => {
    const isOutOfSight = TEST_NAME.test(file.oldPath) && !TEST_NAME.test(file.path);
    return {
      file,
      before: readSuite(file.oldPath, file.before),
      after: readSuite(file.path, isOutOfSight ? '' : file.after),
    };
  });
  const gained = (pick: (suite: Suite) => string[]): string[] => pairs.flatMap((pair) => listNew(pair, pick));
  const lost = (pick: (suite: Suite) => string[]): string[] => pairs.flatMap((pair) => listLost(pair, pick));
  const moved = {
    titles: gained(titlesOf),
    assertions: gained(assertionsOf),
    skips: lost(skipsOf),
    lost: lost(titlesOf),
  };

  return pairs.flatMap((pair): Weakening[] => {
    const { file, before, after } = pair;
    const report = (status: Weakening['status'], what: string): Weakening[] => [{ status, path: file.path, what }];
    if (after.focuses.length > before.focuses.length) {
      return report('fail', `a test is focused, so others do not run: ${listNew(pair, ({ focuses }) => focuses)[0]}`);
    }
    const [skip] = after.skips.length > before.skips.length ? subtract(listNew(pair, skipsOf), moved.skips) : [];
    // A new file may well skip its own tests on some platform.
    const isNew =
      file.before === undefined &&
      !file.path.endsWith('conftest.py') &&
      !titlesOf(after).some((title) => moved.lost.includes(title));
    if (skip !== undefined) return report(isNew ? 'warn' : 'fail', `a test is skipped: ${skip}`);

    const deleted = subtract(listLost(pair, titlesOf), moved.titles);
    if (deleted.length > listNew(pair, titlesOf).length) {
      return report('fail', `${plural(deleted.length, 'test')} deleted: ${nameSome(deleted)}`);
    }
    if (countIdle(after) > countIdle(before) && countBusy(after) < countBusy(before)) {
      const idle = after.tests.find(({ checksSomething }) => !checksSomething);
      return report('fail', `a test no longer asserts anything: ${idle?.title}`);
    }
    if (after.caught.length > before.caught.length) {
      return report(
        isNew ? 'warn' : 'fail',
        `a failing assertion is caught: ${listNew(pair, ({ caught }) => caught)[0]}`,
      );
    }
    const dropped = subtract(listLost(pair, assertionsOf), moved.assertions);
    if (dropped.length === 0 || after.assertions.length >= before.assertions.length) return [];
    const isRewritten = listNew(pair, assertionsOf).length > 0;
    return report(
      isRewritten ? 'warn' : 'fail',
      `${isRewritten ? 'fewer assertions, without' : 'an assertion is removed'}: ${dropped[0]}`,
    );
  });
}

function readSuite(path: string, text = ''): Suite {
  // In Rust the tests share a file with the code, whose own assertions are no tests.
  const own = path.endsWith('.rs') ? text.slice(text.search(/#\[(?:cfg\(test\)|(?:\w+::)?test)\]|$/)) : text;
  const source = splitSource(path, isTestFile(path) ? own : '');
  const starts = [...source.bare.matchAll(DECLARATION)].map(({ index, 0: found }) => index + found.length);
  const tests = starts.map((start, at) => {
    const body = {
      ...source,
      code: source.code.slice(start, starts[at + 1]),
      bare: source.bare.slice(start, starts[at + 1]),
    };
    const [, , quoted, word] = TITLE.exec(body.code) ?? [];
    return {
      title: quoted ?? word ?? 'a table of cases',
      checksSomething: findAssertions(body).length > 0 && !EARLY_RETURN.test(body.bare),
    };
  });
  return {
    tests,
    skips: findLines(source, SKIP),
    focuses: findLines(source, FOCUS),
    assertions: findAssertions(source),
    caught: findCaught(source),
  };
}

function findCaught(source: SourceText): string[] {
  return [...source.bare.matchAll(TRY_BLOCK)].flatMap(({ index, 0: block, 2: braced, 4: indented }) => {
    const handler = braced ?? indented ?? '';
    if (PASSES_ON.test(handler) || handler.search(ASSERTION) !== -1) return [];
    return findAssertions({ ...source, code: source.code.slice(index, index + block.length), bare: block });
  });
}

function findAssertions(source: SourceText): string[] {
  return findLines(source, ASSERTION).filter((line) => !TAUTOLOGY.test(line) && !/^import\b/.test(line));
}

const titlesOf = ({ tests }: Suite): string[] => tests.map(({ title }) => title);
const skipsOf = ({ skips }: Suite): string[] => skips;
const assertionsOf = ({ assertions }: Suite): string[] => assertions;
const countBusy = ({ tests }: Suite): number => tests.filter(({ checksSomething }) => checksSomething).length;
const countIdle = (suite: Suite): number => suite.tests.length - countBusy(suite);
const listNew = ({ before, after }: Pair, pick: (suite: Suite) => string[]): string[] =>
  subtract(pick(after), pick(before));
const listLost = ({ before, after }: Pair, pick: (suite: Suite) => string[]): string[] =>
  subtract(pick(before), pick(after));
