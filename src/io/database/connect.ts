// Connects to PostgreSQL by the rules of libpq, so that a URL that works in psql works here:
// https://www.postgresql.org/docs/current/libpq-ssl.html
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ConnectionOptions } from "node:tls";
import pg from "pg";
import { parseIntoClientConfig } from "pg-connection-string";
import { isSystemError } from "../bytes.ts";

const CONNECT_SECS = 15;

/** Whether each attempt uses TLS, by `sslmode`. */
const ATTEMPTS = new Map([
  ["disable", [false]],
  ["allow", [false, true]],
  ["prefer", [true, false]],
  ["require", [true]],
  ["verify-ca", [true]],
  ["verify-full", [true]],
]);

/** pg reads these by rules of its own, so they are kept from it. */
const TLS_PARAMETER = /(?<=[?&])ssl(?:mode|rootcert|cert|key|password)?=[^&]*&?/g;

type Setting = (name: string) => string | undefined;

/** A connected client, which the caller ends. No error holds the password. */
export async function connectPostgres(url: string, config: pg.ClientConfig = {}): Promise<pg.Client> {
  const query = new URLSearchParams(/\?(.*)/s.exec(url)?.[1]);
  const setting: Setting = (name) => query.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  const implied = setting("sslrootcert") === "system" ? "verify-full" : query.get("ssl") === "true" && "require";
  const mode = setting("sslmode") ?? (implied || "prefer");
  const attempts = ATTEMPTS.get(mode);
  if (!attempts) throw new Error(`sslmode must be one of ${[...ATTEMPTS.keys()].join(", ")}`);
  const target = parseIntoClientConfig(url.replace(TLS_PARAMETER, ""));
  const isSocket = (target.host || process.env.PGHOST)?.startsWith("/");

  let fault: unknown;
  for (const secure of isSocket ? [false] : attempts) {
    const client = new pg.Client({
      ...target,
      database: query.get("dbname") ?? target.database,
      connectionTimeoutMillis: Number(setting("connect_timeout") ?? CONNECT_SECS) * 1000,
      ssl: secure && tlsOptions(mode, setting),
      ...config,
    });
    // A connection lost while idle fails the next query. Unheard, it would end the process.
    client.on("error", () => {});
    try {
      await client.connect();
      return client;
    } catch (error) {
      await client.end();
      // A host with several addresses fails with one error for each, and no message of its own.
      const cause = error instanceof AggregateError ? error.errors[0] : error;
      if (isSystemError(cause) && cause.syscall !== "read") throw cause;
      // Where both ways fail, what the server says is the better explanation.
      if (!(fault instanceof pg.DatabaseError)) fault = cause;
    }
  }
  throw fault;
}

/** A root certificate, where there is one, is checked in every mode. Without one, only `verify-*` checks anything. */
function tlsOptions(mode: string, setting: Setting): ConnectionOptions {
  const read = (name: string, usual: string): string | undefined => {
    const home = join(homedir(), ".postgresql", usual);
    const file = setting(name) ?? (existsSync(home) ? home : undefined);
    return file === undefined || file === "system" ? undefined : readFileSync(file, "utf8");
  };
  const ca = read("sslrootcert", "root.crt");
  return {
    ca,
    cert: read("sslcert", "postgresql.crt"),
    key: read("sslkey", "postgresql.key"),
    passphrase: setting("sslpassword"),
    rejectUnauthorized: ca !== undefined || mode.startsWith("verify") || setting("sslrootcert") === "system",
    // Anybody can get a certificate from a public authority, so one of those must also name the host.
    ...(ca !== undefined && mode !== "verify-full" && { checkServerIdentity: () => undefined }),
  };
}
