// Reads an S3-compatible store, configured by the environment variables of AWS's own tools.
import { setTimeout } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import { decodeXML } from "entities/decode";
import { InputError, messageOf } from "../core/errors.ts";
import type { StoredFile } from "./packed/model.ts";

const TRIES = 5;
const FIRST_RETRY_MS = 100;

type Environment = Record<string, string | undefined>;

function split(address: string): { bucket: string; key: string } {
  const [, bucket, key] = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/s.exec(address) ?? [];
  if (!bucket) throw new InputError(`${address}: expected s3://BUCKET/PREFIX`);
  return { bucket, key: key ?? "" };
}

function regionOf(env: Environment): string {
  return env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1";
}

/** Path-style, which every store accepts, and which also suits a bucket with dots in its name. */
export function objectUrl(address: string, env: Environment): string {
  const { bucket, key } = split(address);
  const endpoint = env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || `https://s3.${regionOf(env)}.amazonaws.com`;
  return `${endpoint.replace(/\/$/, "")}/${bucket}/${key.split("/").map(encodeURIComponent).join("/")}`;
}

let client: AwsClient | undefined;

/** Without keys the request is anonymous, as a public bucket allows. */
async function signed(url: string, init: RequestInit): Promise<Request> {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey, AWS_SESSION_TOKEN } = process.env;
  if (!accessKeyId || !secretAccessKey) return new Request(url, init);
  const [sessionToken, region] = [AWS_SESSION_TOKEN, regionOf(process.env)];
  client = new AwsClient({ accessKeyId, secretAccessKey, sessionToken, region, service: "s3", cache: client?.cache });
  return client.sign(url, init);
}

/** Tries again after a fault of the network or the store, also one in the middle of the body. */
async function get<T>(url: string, range: string | undefined, read: (response: Response) => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      const response = await fetch(await signed(url, { headers: range ? { range } : {}, redirect: "manual" }));
      if (response.status >= 500 || response.status === 429) throw new Error(await faultOf(response));
      return await read(response);
    } catch (error) {
      if (error instanceof InputError) throw error;
      const cause = error instanceof Error ? (error.cause ?? error) : error;
      if (attempt === TRIES) throw new Error(`cannot read ${url}: ${messageOf(cause)}`, { cause });
      await setTimeout(FIRST_RETRY_MS * 2 ** (attempt - 1));
    }
  }
}

async function faultOf(response: Response): Promise<string> {
  const xml = await response.text();
  return [`HTTP ${response.status}`, element(xml, "Code"), element(xml, "Message")].filter(Boolean).join(", ");
}

function element(xml: string, name: string): string {
  return decodeXML(new RegExp(`<${name}>([^<]*)</${name}>`).exec(xml)?.[1] ?? "");
}

/** Up to `length` bytes of an object. */
export function readObject(address: string, offset: number, length: number): Promise<Buffer> {
  return get(objectUrl(address, process.env), `bytes=${offset}-${offset + length - 1}`, async (response) => {
    if (response.ok) return Buffer.from(await response.arrayBuffer());
    const fault = await faultOf(response);
    // The range starts at or past the end, as any does in an empty object.
    if (response.status === 416) return Buffer.alloc(0);
    throw response.status === 404 ? new InputError(fault) : new Error(fault);
  });
}

/** The objects under an address (ListObjectsV2), but for hidden ones; or else the one object that it names. */
export async function listObjects(address: string): Promise<{ folder: string; files: StoredFile[] }> {
  const { bucket, key } = split(address.replace(/\/$/, ""));
  const prefix = key && `${key}/`;
  let refusal: InputError | undefined;
  const under = await list(bucket, prefix).catch((error): StoredFile[] => {
    if (!(error instanceof InputError)) throw error;
    refusal = error;
    return [];
  });
  const named = under.length === 0 && key ? await describeObject(bucket, key) : undefined;
  if (refusal && !named) throw refusal;
  const start = named ? key.slice(0, key.lastIndexOf("/") + 1) : prefix;
  const files = (named ? [named] : under)
    .map((file) => ({ ...file, path: file.path.slice(start.length) }))
    .filter(({ path }) => path.split("/").every((name) => name !== "" && !name.startsWith(".")));
  return { folder: `s3://${bucket}/${start}`.slice(0, -1), files };
}

/** Needs only the permission to read that object. */
function describeObject(bucket: string, key: string): Promise<StoredFile | undefined> {
  const file = `s3://${bucket}/${key}`;
  return get(objectUrl(file, process.env), "bytes=0-0", async ({ ok, headers, body }) => {
    await body?.cancel();
    const size = Number(headers.get("content-range")?.split("/")[1] ?? headers.get("content-length"));
    return ok ? { path: key, file, size, stamp: `${size}:${headers.get("etag")}` } : undefined;
  });
}

async function list(bucket: string, prefix: string): Promise<StoredFile[]> {
  const files: StoredFile[] = [];
  const url = `${objectUrl(`s3://${bucket}`, process.env)}?list-type=2&prefix=${encodeURIComponent(prefix)}`;
  let token = "";
  do {
    const next = token && `&continuation-token=${encodeURIComponent(token)}`;
    const xml = await get(url + next, undefined, async (response) => {
      if (response.ok) return response.text();
      const settings = "AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION and AWS_ENDPOINT_URL";
      throw new InputError(`cannot list s3://${bucket}/${prefix}: ${await faultOf(response)} (check ${settings})`);
    });
    for (const entry of xml.split("<Contents>").slice(1)) {
      const [path, size] = [element(entry, "Key"), Number(element(entry, "Size"))];
      files.push({ path, file: `s3://${bucket}/${path}`, size, stamp: `${size}:${element(entry, "ETag")}` });
    }
    token = element(xml, "IsTruncated") === "true" ? element(xml, "NextContinuationToken") : "";
  } while (token);
  return files;
}
