import { expect, test } from "vitest";
import { mayReach, within, zoneOf, zoneOfHost } from "./address.ts";

const ADDRESSES = {
  public: "93.184.215.14 172.32.0.1 100.128.0.1 2606:2800:21f::1 ::ffff:93.184.215.14 64:ff9b::5db8:d70e",
  loopback: "127.0.0.1 127.255.0.3 0.0.0.0 ::1 :: ::ffff:127.0.0.1 ::ffff:7f00:1 64:ff9b::7f00:1",
  "link-local": "169.254.169.254 fe80::1%eth0 ::ffff:a9fe:a9fe fd00:ec2::254 100.100.100.200",
  private: "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 255.255.255.255 fd12::1 ::10.0.0.1 2002:a00:1::",
};

test.each(Object.entries(ADDRESSES))("%s addresses", (zone, addresses) => {
  for (const address of addresses.split(" ")) expect([address, zoneOf(address)]).toEqual([address, zone]);
});

test("other spellings of an address are the same address once a URL is parsed", () => {
  for (const host of ["2130706433", "0x7f.1", "0177.0.0.1"])
    expect(zoneOf(new URL(`http://${host}`).hostname)).toBe("loopback");
});

test("a page leads only to the public internet or within its own zone", () => {
  const zones = ["public", "private", "loopback", "link-local"] as const;
  expect(
    Object.fromEntries([...zones, "user" as const].map((from) => [from, zones.filter((to) => mayReach(from, to))])),
  ).toEqual({
    public: ["public"],
    private: ["public", "private"],
    loopback: ["public", "loopback"],
    "link-local": ["public"],
    user: zones,
  });
});

test("a public name is never reached at a private address that it also has, or later gets", () => {
  const [inner, outer] = [{ address: "10.0.0.1" }, { address: "93.184.215.14" }];
  expect(zoneOfHost([inner, outer])).toBe("public");
  expect(within("public", [inner, outer])).toEqual([outer]);
  expect(within("public", [inner])).toEqual([]);
});
