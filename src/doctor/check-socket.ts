import { once } from 'node:events';
import { lstatSync } from 'node:fs';
import { connect } from 'node:net';
import { MAX_SOCKET_BYTES, mayBeListening, socketPath } from '../socket/address.ts';
import { encodeMessage, PROTOCOL_VERSION } from '../socket/protocol.ts';
import { errorCode } from '../state/files.ts';
import { parseVersioned } from '../state/records.ts';
import { errorMessage } from '../text/format.ts';
import { fail, pass, warn, type Check } from './check.ts';

const NAME = 'Dashboard socket';
const TIMEOUT_MS = 5000;

export async function checkSocket(): Promise<Check> {
  const path = socketPath();
  const closed = warn(NAME, 'No dashboard is open. Gates still decide, but nobody can be asked.', 'Run `paqad tui`.');
  if (process.platform !== 'win32') {
    if (Buffer.byteLength(path) > MAX_SOCKET_BYTES)
      return fail(NAME, `${path} is longer than ${MAX_SOCKET_BYTES} bytes.`, 'Shorten or unset PAQAD_SOCKET.');
    if (!lstatSync(path, { throwIfNoEntry: false })) return closed;
    if (!mayBeListening(path))
      return fail(NAME, `${path} is not a socket of yours.`, 'Move it away, or set PAQAD_SOCKET to another path.');
  }
  const socket = connect(path);
  try {
    // A message that asks nothing gets an error in reply, which shows that the dashboard is awake and raises no card.
    socket.write(encodeMessage({ type: 'received' }));
    const [reply] = (await once(socket, 'data', { signal: AbortSignal.timeout(TIMEOUT_MS) })) as [Buffer];
    if (parseVersioned(reply.toString())?.v === PROTOCOL_VERSION) return pass(NAME, `a dashboard answers at ${path}`);
    return fail(
      NAME,
      `Version skew: what answers at ${path} is another version of paqad.`,
      'Quit it, and run `paqad tui` again.',
    );
  } catch (error) {
    if (errorCode(error) === 'ECONNREFUSED' || errorCode(error) === 'ENOENT') return closed;
    const cause = errorCode(error) === 'ABORT_ERR' ? `nothing in ${TIMEOUT_MS / 1000} s` : errorMessage(error);
    return fail(
      NAME,
      `The dashboard at ${path} does not answer: ${cause}.`,
      'Resume it if it is suspended, or restart `paqad tui`.',
    );
  } finally {
    socket.destroy();
  }
}
