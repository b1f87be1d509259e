import { execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { freePorts } from "./processes.ts";
import { makeCertificates } from "./tls.ts";

/** Anybody may connect, but the user `secure` only with TLS, `plain` only without, and `guarded` only with TLS and a password. */
const ACCESS =
  "hostssl all guarded all scram-sha-256\nhostnossl all secure,guarded all reject\nhostssl all plain all reject\nhost all all all trust\n";

/** A server on loopback, with the superuser `tester`. The caller stops it. */
export async function startPostgres(initdb: string) {
  const folder = mkdtempSync(join(tmpdir(), "sitefuse-test-"));
  const data = join(folder, "data");
  const { caFile, certFile, keyFile } = makeCertificates(folder);
  // The server refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (nobody) for (const path of [folder, keyFile]) chownSync(path, nobody.uid, nobody.gid);
  const call = (program: string, ...args: string[]) =>
    execFileSync(join(dirname(initdb), program), ["-D", data, ...args], { ...nobody, cwd: folder, stdio: "ignore" });
  const [port] = await freePorts(1);
  call("initdb", "-U", "tester", "-E", "UTF8", "--no-sync", "--no-locale");
  writeFileSync(join(data, "pg_hba.conf"), ACCESS);
  const tls = `-c ssl=on -c ssl_cert_file=${certFile} -c ssl_key_file=${keyFile}`;
  call("pg_ctl", "start", "-w", "-o", `-F -h 127.0.0.1 -p ${port} -k '' ${tls}`);
  const stop = () => {
    call("pg_ctl", "stop", "-m", "immediate");
    rmSync(folder, { recursive: true, force: true });
  };
  return { url: `postgres://tester:secret@127.0.0.1:${port}/postgres`, port, caFile, stop };
}
