import type { ProjectFiles, Stack } from './stack.ts';

const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'requirements-dev.txt', 'Pipfile'];
const LOCKFILES = { uv: 'uv.lock', poetry: 'poetry.lock', pdm: 'pdm.lock', pipenv: 'Pipfile' };

export function detectPython({ has, list, read }: ProjectFiles): Stack | undefined {
  if (!has(...MANIFESTS)) return undefined;
  const declared = [...MANIFESTS, 'tox.ini'].map(read).join('\n');
  const uses = (name: string, ...files: string[]): boolean =>
    new RegExp(`\\b${name}\\b`, 'i').test(declared) || has(...files);
  const tool = Object.entries(LOCKFILES).find(([, name]) => has(name))?.[0];
  const environment = ['.venv', 'venv'].find((folder) => has(`${folder}/bin/python`));
  const python = tool ? `${tool} run python` : environment ? `${environment}/bin/python` : 'python3';
  const testFolder = ['tests', 'test'].find((folder) => has(folder));
  const tests = list(testFolder ?? '.').filter((name) => /^test.*\.py$|_test\.py$/.test(name));
  // unittest passes over tests that are plain functions, and before Python 3.12 calls an empty run a success.
  const hasPlainTests = tests.some((name) =>
    /^(?:async )?def test|^class Test\w*:/m.test(read(`${testFolder ?? '.'}/${name}`)),
  );
  return {
    ecosystem: 'python',
    tool: tool ?? 'pip',
    frameworks: ['django', 'flask', 'fastapi'].filter((name) => uses(name)),
    commands: {
      test:
        ((uses('pytest', 'pytest.ini', 'conftest.py', 'tests/conftest.py') || hasPlainTests) &&
          `${python} -m pytest`) ||
        (has('manage.py') && `${python} manage.py test`) ||
        (testFolder !== undefined && `${python} -m unittest discover -s ${testFolder}`),
      lint:
        (uses('ruff', 'ruff.toml', '.ruff.toml') && `${python} -m ruff check --no-fix .`) ||
        (uses('flake8', '.flake8') && `${python} -m flake8`),
      typecheck:
        (uses('mypy', 'mypy.ini', '.mypy.ini') && `${python} -m mypy .`) ||
        (uses('pyright', 'pyrightconfig.json') && `${python} -m pyright`),
    },
  };
}
