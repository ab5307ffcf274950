/** One finding, with the keys of paqad-ai's doctor. */
export type Check = {
  readonly name: string;
  readonly status: 'pass' | 'warning' | 'fail';
  readonly detail: string;
  readonly remediation?: string;
};

export function pass(name: string, detail: string): Check {
  return { name, status: 'pass', detail };
}

export function warn(name: string, detail: string, remediation?: string): Check {
  return { name, status: 'warning', detail, remediation };
}

export function fail(name: string, detail: string, remediation?: string): Check {
  return { name, status: 'fail', detail, remediation };
}
