import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A new authority in `folder`, and its certificate for `localhost` alone. */
export function makeCertificates(folder: string) {
  const make = (name: string, ...flags: string[]) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
    const subject = ["-subj", `/CN=${name}`, "-out", `${name}.crt`];
    execFileSync("openssl", ["req", "-x509", ...key, ...subject, ...flags], { cwd: folder, stdio: "ignore" });
  };
  make("authority");
  make("localhost", "-CA", "authority.crt", "-CAkey", "authority.key", "-addext", "subjectAltName=DNS:localhost");
  const [caFile, certFile, keyFile] = ["authority.crt", "localhost.crt", "localhost.key"].map((name) =>
    join(folder, name),
  );
  return { caFile, certFile, keyFile, cert: readFileSync(certFile), key: readFileSync(keyFile) };
}
