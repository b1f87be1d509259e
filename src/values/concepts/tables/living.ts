// People, sport and species.
export const LIVING = `
given_name text: first name, forename
  Vorname | prénom | nombre de pila | nome di battesimo | primeiro nome | voornaam | imię | личное имя | 名 | 名
family_name text: last name, surname
  Nachname, Familienname | nom de famille | apellido, apellidos | cognome | sobrenome | achternaam | nazwisko | фамилия | 姓 | 姓
birth_date date: date of birth, born, dob, birthday, born on, birth
  Geburtsdatum, geboren, Geburtstag | date de naissance, naissance, né le | fecha de nacimiento, nacimiento | data di nascita, nato il, nascita | data de nascimento, nascimento | geboortedatum | data urodzenia | дата рождения, родился | 生年月日, 誕生日 | 出生日期, 生日
  ~ age
birth_place text: place of birth, hometown, born in, city of birth, country of birth
  Geburtsort | lieu de naissance | lugar de nacimiento | luogo di nascita | local de nascimento, naturalidade | geboorteplaats | miejsce urodzenia | место рождения | 出身地, 出生地 | 出生地
  ~ born, from
death_date date: date of death, died
  Todesdatum, gestorben | date de décès, décès | fecha de fallecimiento | data di morte | data de falecimento | overleden | data śmierci | дата смерти | 没年月日 | 逝世日期
age number: years old
  Alter | âge | edad | età | idade | leeftijd | wiek | возраст | 年齢 | 年龄
gender text: sex
  Geschlecht | sexe | sexo | sesso | sexo | geslacht | płeć | пол | 性別 | 性别
  = male, female
nationality country: citizenship, nation
  Nationalität, Staatsangehörigkeit | nationalité | nacionalidad | nazionalità | nacionalidade | nationaliteit | narodowość, obywatelstwo | гражданство | 国籍 | 国籍
  ~ country, national team, flag
spouse person: partner, married to
  Ehepartner | conjoint | cónyuge | coniuge | cônjuge | echtgenoot | małżonek | супруг | 配偶者 | 配偶
college text: education, school, university, alma mater, alumni of, last attended
  Ausbildung, Hochschule | formation, université | educación, universidad | istruzione, università | formação, universidade | opleiding | wykształcenie, uczelnia | образование | 学歴, 出身校 | 学历, 毕业院校
party organisation: political party
  Partei | parti | partido | partito | partido | partij | partia | партия | 政党 | 政党
team organisation: club, current team, current club, team name, club name, plays for, squad
  Verein, Mannschaft, aktueller Verein | équipe, club actuel | equipo, club actual | squadra | equipe, equipa, clube | ploeg | drużyna, klub | команда, клуб | チーム, 所属, クラブ | 球队, 俱乐部
  ~ affiliation, member of, works for
national_team organisation:
  Nationalmannschaft | équipe nationale, sélection | selección | nazionale | seleção | nationale ploeg | reprezentacja | сборная | 代表 | 国家队
former_team organisation list: previous club, former club, previous team, youth club
  ehemaliger Verein | ancien club | equipo anterior | squadra precedente | clube anterior | vorige club | poprzedni klub | бывший клуб | 前所属 | 前球队
position text: pos, playing position, main position, role
  Position | poste | posición, demarcación | ruolo, posizione | posição | positie | pozycja | позиция, амплуа | ポジション | 位置
  ~ job_title
  = goalkeeper, defender, midfielder, forward, striker, attacker, winger, guard, center, pitcher, catcher, quarterback, GK, DF, MF, FW
shirt_number number: jersey number, jersey, squad number, number, uniform number, kit number
  Rückennummer | numéro de maillot | dorsal | numero di maglia | número da camisa | rugnummer | numer na koszulce | игровой номер | 背番号 | 球衣号码
foot text: preferred foot, footed, strong foot
  Fuß | pied | pie | piede | pé | voet | noga | рабочая нога | 利き足 | 惯用脚
  = left, right, both
league text: competition, division, tournament
  Liga, Wettbewerb | ligue, championnat | liga, competición | campionato | liga, campeonato | competitie | liga | лига, турнир | リーグ | 联赛
coach person: manager, head coach
  Trainer | entraîneur | entrenador | allenatore | treinador, técnico | trainer | trener | тренер | ヘッドコーチ | 教练
market_value money: transfer value
  Marktwert | valeur marchande | valor de mercado | valore di mercato | valor de mercado | marktwaarde | wartość rynkowa | рыночная стоимость | 市場価値 | 身价
appearances number: apps, matches, games, games played, matches played, caps
  Einsätze, Spiele | matchs | partidos | presenze | jogos | wedstrijden | mecze | матчи | 出場 | 出场
goals number: goals scored
  Tore | buts | goles | gol, reti | gols, golos | doelpunten | bramki | голы | 得点 | 进球
assists number: ast, apg
  Vorlagen | passes décisives | asistencias | assist | assistências | assists | asysty | передачи | アシスト | 助攻
points number: pts, ppg, points per game
  Punkte | points | puntos | punti | pontos | punten | punkty | очки | ポイント | 得分, 积分
wins number: won
  Siege | victoires | victorias | vittorie | vitórias | overwinningen | zwycięstwa | победы | 勝利 | 胜
losses number: lost, defeats
  Niederlagen | défaites | derrotas | sconfitte | derrotas | nederlagen | porażki | поражения | 敗戦 | 负
scientific_name text: latin name, binomial name, binomial, taxon name, taxon, species name, botanical name
  wissenschaftlicher Name | nom scientifique | nombre científico | nome scientifico | nome científico | wetenschappelijke naam | nazwa naukowa | латинское название | 学名 | 学名
  ~ name, species
common_name text: vernacular name, english name
  Trivialname, deutscher Name | nom commun, nom vernaculaire | nombre común | nome comune | nome comum | Nederlandse naam | nazwa zwyczajowa | русское название | 和名 | 俗名, 中文名
  ~ name, english
kingdom text:
  Reich | règne | reino | regno | reino | rijk | królestwo | царство | 界 | 界
  = animalia, plantae, fungi, chromista, protozoa, bacteria
phylum text:
  Stamm | embranchement | filo | phylum | filo | stam | gromada | отдел | 門 | 门
class text:
  Klasse | classe | clase | classe | classe | klasse | klasa | класс | 綱 | 纲
order text:
  Ordnung | ordre | orden | ordine | ordem | orde | rząd | отряд | 目 | 目
family text:
  Familie | famille | familia | famiglia | família | familie | rodzina | семейство | 科 | 科
genus text:
  Gattung | genre taxonomique | género | genere | gênero | geslacht | rodzaj | род | 属 | 属
species text:
  Spezies | espèce | especie | specie | espécie | soort | gatunek | вид | 種 | 种
  ~ scientific_name
breed text:
  Rasse | race | raza | razza | raça | ras | rasa | порода | 品種 | 品种
conservation_status text: iucn status, red list category, red list status, threat status, iucn category, red list category criteria
  Gefährdung, Gefährdungsstatus | statut de conservation | estado de conservación | stato di conservazione | estado de conservação | beschermingsstatus | kategoria zagrożenia | охранный статус | 保全状況 | 保护状况
  ~ status
  = least concern, near threatened, vulnerable, endangered, critically endangered, extinct in the wild, extinct, data deficient
population_trend text: trend, current population trend
  Bestandstrend | tendance de la population | tendencia poblacional | tendenza della popolazione | tendência populacional | populatietrend | trend populacji | тенденция численности | 個体数の傾向 | 种群趋势
  = increasing, stable, decreasing
habitat text: biome
  Lebensraum | habitat | hábitat | habitat | habitat | leefgebied | siedlisko | среда обитания | 生息地 | 栖息地
distribution text: range, geographic range, native range, native to, native, occurrence, countries of occurrence, found in
  Verbreitung | répartition | distribución | distribuzione, areale | distribuição | verspreiding | występowanie | ареал | 分布 | 分布
diet text:
  Nahrung | régime alimentaire | dieta | dieta | dieta | voedsel | pożywienie | питание | 食性 | 食性
lifespan text: life span, longevity
  Lebenserwartung | longévité | longevidad | longevità | longevidade | levensduur | długość życia | продолжительность жизни | 寿命 | 寿命
`;
