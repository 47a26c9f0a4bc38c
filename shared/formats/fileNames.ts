/** In code points, of which each may take four of the 255 bytes that a name can have. */
const LONGEST_NAME = 60;

/** A name that every system accepts, and that leads out of no folder. */
export function safeName(name: string): string {
  const plain = [...name.replace(/[\p{C}<>:"/\\|?*]/gu, '_')].slice(0, LONGEST_NAME).join('');
  const trimmed = plain.replace(/^[. ]|[. ]$/g, '_') || '_';
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(trimmed) ? `_${trimmed}` : trimmed;
}

/** Gives each name a safe one of its own, also where a system ignores letter case. */
export function fileNamer(): (name: string) => string {
  const given = new Map<string, string>();
  const times = new Map<string, number>();
  return (name) => {
    let own = given.get(name);
    if (own !== undefined) return own;
    const stem = safeName(name);
    const key = stem.toLowerCase();
    for (own = stem; times.has(own.toLowerCase()); own = `${stem} (${times.get(key)})`)
      times.set(key, times.get(key)! + 1);
    times.set(own.toLowerCase(), 1);
    given.set(name, own);
    return own;
  };
}
