import { readConfig, type Config } from '../config/resolve.ts';
import type { HostId } from '../hosts/event.ts';
import type { Enforcement } from '../sessions/session-ref.ts';
import { findCheckout, type Checkout } from './checkout.ts';

/** A checkout with its settings. One that is not onboarded has none of its own. */
export type Project = Checkout & Config & { readonly enforcement: Enforcement };

export function openProject(folder: string, host?: HostId, env: NodeJS.ProcessEnv = process.env): Project {
  return configureCheckout(findCheckout(folder), host, env);
}

export function configureCheckout(checkout: Checkout, host: HostId | undefined, env: NodeJS.ProcessEnv): Project {
  const config = readConfig(checkout.onboarded ? checkout.root : undefined, env);
  return { ...checkout, ...config, enforcement: chooseEnforcement(checkout, config, host) };
}

function chooseEnforcement({ onboarded }: Checkout, { settings }: Config, host: HostId | undefined): Enforcement {
  if (!settings.paqad_enable) return 'off';
  if (!onboarded) return settings.guard_everywhere ? 'guard' : 'inbox';
  return host === 'gemini-cli' && settings.gemini_mode === 'record' ? 'record' : 'full';
}

/** Whether paqad keeps evidence there: stages, verdicts and the ledger. */
export function keepsEvidence({ enforcement }: Project): boolean {
  return enforcement === 'full' || enforcement === 'record';
}
