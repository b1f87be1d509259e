export interface RecordId {
  site: string;
  page: string;
  record: number;
}

export function recordKey({ site, page, record }: RecordId): string {
  return `${site}\n${page}\n${record}`;
}
