// The address guard: where a link may lead, given where it was found.
import { BlockList, isIP } from "node:net";

export type Zone = "public" | "private" | "loopback" | "link-local";

/** Who asked for a URL: the user, or a page served from a zone. */
export type Referrer = Zone | "user";

/** From IANA's registries of special-purpose addresses. What is not routed on the internet counts as private. */
const RANGES: [Zone, string][] = [
  ["loopback", "127.0.0.0/8 0.0.0.0/8 ::1/128 ::/128"],
  // With the cloud metadata services that lie outside the link-local ranges.
  ["link-local", "169.254.0.0/16 fe80::/10 fd00:ec2::254/128 100.100.100.200/32 168.63.129.16/32"],
  ["private", "10.0.0.0/8 100.64.0.0/10 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16"],
  ["private", "198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3"],
  ["private", "::/96 64:ff9b:1::/48 100::/64 2001::/32 2001:db8::/32 2002::/16 fc00::/7 fec0::/10 ff00::/8"],
];

const ZONES = RANGES.map(([zone, ranges]) => {
  const list = new BlockList();
  for (const [start, bits] of ranges.split(" ").map((range) => range.split("/"))) {
    list.addSubnet(start, Number(bits), familyOf(start));
    // NAT64 reaches an IPv4 address through this prefix. BlockList itself sees through ::ffff:a.b.c.d.
    if (isIP(start) === 4) list.addSubnet(`64:ff9b::${start}`, 96 + Number(bits), "ipv6");
  }
  return { zone, list };
});

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 4 ? "ipv4" : "ipv6";
}

export function zoneOf(address: string): Zone {
  const bare = address.replace(/%.*/, "");
  return ZONES.find(({ list }) => list.check(bare, familyOf(bare)))?.zone ?? "public";
}

/** A page may lead to the public internet or within its own zone. Only the user can cross into another. */
export function mayReach(from: Referrer, to: Zone): boolean {
  return from === "user" || to === "public" || (to === from && to !== "link-local");
}

/** A name with any public address is a public site. */
export function zoneOfHost(addresses: readonly { address: string }[]): Zone {
  const zones = addresses.map(({ address }) => zoneOf(address));
  return zones.includes("public") ? "public" : zones[0];
}

/** The addresses that a host may be reached at: those in the zone where it was first found, which defeats rebinding. */
export function within<T extends { address: string }>(zone: Zone, addresses: readonly T[]): T[] {
  return addresses.filter(({ address }) => zoneOf(address) === zone);
}
