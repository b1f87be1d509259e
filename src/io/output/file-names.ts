const UNSAFE = /[\p{Cc}\p{Cf}/\\:*?"<>|]|^[. ]|[. ]$/gu;
const WINDOWS_DEVICE = /^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i;
/** File systems allow 255 bytes, and an extension or a number may follow. */
const MAX_STEM_BYTES = 200;

/** For each name, a stem that is safe on every system and distinct even where case is ignored. */
export function fileStems(names: Iterable<string>): Map<string, string> {
  const stems = new Map<string, string>();
  const taken = new Set<string>();
  const key = (stem: string): string => stem.normalize("NFC").toLowerCase();
  for (const name of new Set(names)) {
    const short = Buffer.from(name).toString("utf8", 0, MAX_STEM_BYTES);
    const safe = short.replace(UNSAFE, "_").replace(WINDOWS_DEVICE, "_") || "_";
    let stem = safe;
    for (let n = 2; taken.has(key(stem)); n++) stem = `${safe}_${n}`;
    taken.add(key(stem));
    stems.set(name, stem);
  }
  return stems;
}
