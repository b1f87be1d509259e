// The names and codes of countries. `Intl` has the names, but no codes of three letters.
import { groupBy } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";

/** Each is an alpha-2 code of ISO 3166-1, and then its alpha-3 code. */
const ISO_CODES =
  "AWABW AFAFG AOAGO AIAIA AXALA ALALB ADAND AEARE ARARG AMARM ASASM AQATA TFATF AGATG AUAUS ATAUT AZAZE BIBDI " +
  "BEBEL BJBEN BQBES BFBFA BDBGD BGBGR BHBHR BSBHS BABIH BLBLM BYBLR BZBLZ BMBMU BOBOL BRBRA BBBRB BNBRN BTBTN " +
  "BVBVT BWBWA CFCAF CACAN CCCCK CHCHE CLCHL CNCHN CICIV CMCMR CDCOD CGCOG CKCOK COCOL KMCOM CVCPV CRCRI CUCUB " +
  "CWCUW CXCXR KYCYM CYCYP CZCZE DEDEU DJDJI DMDMA DKDNK DODOM DZDZA ECECU EGEGY ERERI EHESH ESESP EEEST ETETH " +
  "FIFIN FJFJI FKFLK FRFRA FOFRO FMFSM GAGAB GBGBR GEGEO GGGGY GHGHA GIGIB GNGIN GPGLP GMGMB GWGNB GQGNQ GRGRC " +
  "GDGRD GLGRL GTGTM GFGUF GUGUM GYGUY HKHKG HMHMD HNHND HRHRV HTHTI HUHUN IDIDN IMIMN ININD IOIOT IEIRL IRIRN " +
  "IQIRQ ISISL ILISR ITITA JMJAM JEJEY JOJOR JPJPN KZKAZ KEKEN KGKGZ KHKHM KIKIR KNKNA KRKOR KWKWT LALAO LBLBN " +
  "LRLBR LYLBY LCLCA LILIE LKLKA LSLSO LTLTU LULUX LVLVA MOMAC MFMAF MAMAR MCMCO MDMDA MGMDG MVMDV MXMEX MHMHL " +
  "MKMKD MLMLI MTMLT MMMMR MEMNE MNMNG MPMNP MZMOZ MRMRT MSMSR MQMTQ MUMUS MWMWI MYMYS YTMYT NANAM NCNCL NENER " +
  "NFNFK NGNGA NINIC NUNIU NLNLD NONOR NPNPL NRNRU NZNZL OMOMN PKPAK PAPAN PNPCN PEPER PHPHL PWPLW PGPNG PLPOL " +
  "PRPRI KPPRK PTPRT PYPRY PSPSE PFPYF QAQAT REREU ROROU RURUS RWRWA SASAU SDSDN SNSEN SGSGP GSSGS SHSHN SJSJM " +
  "SBSLB SLSLE SVSLV SMSMR SOSOM PMSPM RSSRB SSSSD STSTP SRSUR SKSVK SISVN SESWE SZSWZ SXSXM SCSYC SYSYR TCTCA " +
  "TDTCD TGTGO THTHA TJTJK TKTKL TMTKM TLTLS TOTON TTTTO TNTUN TRTUR TVTUV TWTWN TZTZA UGUGA UAUKR UMUMI UYURY " +
  "USUSA UZUZB VAVAT VCVCT VEVEN VGVGB VIVIR VNVNM VUVUT WFWLF WSWSM YEYEM ZAZAF ZMZMB ZWZWE";
/** The same with the codes of FIFA and the IOC, where they differ. BRN is left out: it is Brunei and Bahrain. */
const SPORTS_CODES =
  "DZALG AOANG AGANT AWARU BSBAH BDBAN BBBAR BZBIZ BMBER BTBHU BWBOT BNBRU BGBUL BFBUR KHCAM KYCAY CGCGO TDCHA " +
  "CLCHI CRCRC HRCRO CFCTA DKDEN GQEQG SVESA FJFIJ GMGAM GWGBS DEGER GRGRE GDGRN GTGUA GNGUI HTHAI HNHON IDINA " +
  "IRIRI XKKOS XKKVX XKXKX SAKSA KWKUW LVLAT LSLES MGMAD MYMAS MWMAW MNMGL MCMON MUMRI MRMTN MMMYA NINCA NLNED " +
  "NPNEP NGNGR NENIG OMOMA PYPAR PHPHI PSPLE PTPOR PRPUR ZARSA WSSAM SCSEY SGSIN KNSKN SISLO SBSOL LKSRI SDSUD " +
  "CHSUI TZTAN TOTGA TGTOG TWTPE TTTRI AEUAE UYURU VUVAN VNVIE VCVIN ZMZAM ZWZIM";

/** The name that is written, and its other spellings. The nations of the United Kingdom are not the United Kingdom. */
const SPELLINGS = [
  "England,ENG,Angleterre,Inglaterra,Inghilterra,Engeland",
  "Scotland,SCO,Schottland,Écosse,Escocia,Scozia,Schotland",
  "Wales,WAL,Pays de Galles,Gales,Galles",
  "Northern Ireland,NIR,Nordirland,Irlande du Nord,Irlanda del Norte,Irlanda del Nord",
  "GB,UK,Great Britain,Großbritannien",
  "US,United States of America",
  "NL,Holland",
  "IE,Republic of Ireland,Éire",
  "CZ,Czech Republic",
  "RU,Russian Federation",
  "KR,Korea Republic,Republic of Korea,Korea South,Korea Republic of,Korea Rep",
  "KP,Korea DPR,DPR Korea,Korea North",
  "CN,China PR,People's Republic of China",
  "IR,IR Iran,Islamic Republic of Iran,Iran Islamic Republic of",
  "TR,Turkey",
  "CI,Ivory Coast",
  "CV,Cabo Verde",
  "MK,Macedonia,FYR Macedonia",
  "SZ,Swaziland",
  "TL,East Timor",
  "BA,Bosnia-Herzegovina",
  "CD,DR Congo,Congo DR,Congo Democratic Republic of the",
  "CG,Congo Republic of the",
  "MM,Burma",
].map((row) => row.split(","));

/** Where `Intl` has a name for menus: "Congo - Kinshasa". */
const USUAL_NAMES: Record<string, string> = {
  CD: "Democratic Republic of the Congo",
  CG: "Republic of the Congo",
  HK: "Hong Kong",
  MO: "Macao",
  MM: "Myanmar",
  PS: "Palestine",
};

const COUNTRY_LANGUAGES = "en de fr es it pt nl pl ru ja zh".split(" ");

/** By the name that is written: its spellings, the same folded, and its codes. */
export type CountryTable = Record<"names" | "folded" | "codes", Record<string, string[]>>;

export function countryTable(): CountryTable {
  const [names, codes] = [new Map<string, string>(), new Map<string, string>()];
  const translators = COUNTRY_LANGUAGES.map((language) => new Intl.DisplayNames(language, { type: "region" }));
  for (const pair of `${ISO_CODES} ${SPORTS_CODES}`.split(" ")) {
    const code = pair.slice(0, 2);
    const name =
      USUAL_NAMES[code] ?? (translators[0].of(code) ?? code).replace(" & ", " and ").replace("St. ", "Saint ");
    if (!codes.has(code))
      for (const other of [name, ...translators.map((one) => one.of(code) ?? name)]) names.set(other, name);
    codes.set(code, name).set(pair.slice(2), name);
  }
  codes.delete("BRN");
  for (const [first, ...others] of SPELLINGS) {
    const name = codes.get(first) ?? first;
    for (const other of [name, ...others]) (/^[A-Z]{2,3}$/.test(other) ? codes : names).set(other, name);
  }
  const folded = new Map([...names].map(([spelling, name]) => [fold(spelling), name]));
  return { names: byName(names), folded: byName(folded), codes: byName(codes) };
}

function byName(spellings: Map<string, string>): Record<string, string[]> {
  return Object.fromEntries(groupBy(spellings.keys(), (spelling) => spellings.get(spelling)));
}
