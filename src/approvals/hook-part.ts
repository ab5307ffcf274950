import type { HookPart } from '../hook/part.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import { statIfExists } from '../state/files.ts';
import { statePath } from '../state/paths.ts';

export const approvalsPart: HookPart = {
  async permit(context) {
    const { event, project } = context;
    if (event.kind !== 'permission' || !statIfExists(statePath('remembered'))) return undefined;
    // A project that is not onboarded is left alone while the dashboard is closed.
    if (!project.onboarded && !mayBeListening(socketPath())) return undefined;
    return (await import('./permit.ts')).findRememberedPermit(context);
  },
};
