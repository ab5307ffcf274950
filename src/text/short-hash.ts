/** A 64-bit name for a string. Not for trust decisions: it exists because loading `node:crypto` slows every hook. */
export function shortHash(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code ^ (low >>> 15), 0x85ebca6b);
  }
  return [low, high].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** Unique on this machine, and sorts by time. */
export function uniqueId(): string {
  return `${Date.now().toString(36)}-${process.hrtime.bigint().toString(36)}-${process.pid.toString(36)}`;
}
