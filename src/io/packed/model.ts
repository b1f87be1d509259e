export interface ByteSpan {
  offset: number;
  length: number;
  compression?: "gzip" | "deflate" | "zstd";
  /** Of the bytes once they are decompressed, where a zip file gives it. */
  crc32?: number;
}

export interface ByteLocation {
  /** An absolute path, or `s3://BUCKET/KEY`. */
  file: string;
  /** Compressed streams that cannot be entered in the middle, the outermost first. Each is unpacked once a process. */
  layers?: (ByteSpan & { stamp: string })[];
  /** Where the bytes lie in the file, or in its last layer. By default they are all of it. */
  span?: ByteSpan;
}

/** A file of a folder, a bucket or an archive. */
export interface StoredFile extends ByteLocation {
  /** Inside what was listed, with `/` between its parts. */
  path: string;
  /** As stored. */
  size: number;
  /** Differs whenever the bytes may differ. */
  stamp: string;
  /** Why it cannot be read. */
  fault?: string;
}
