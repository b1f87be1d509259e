// Books, articles, films and television, music, games, software, courses and recipes.
export const WORKS = `
author person list: by, written by, writer, byline, author name, posted by
  Autor, Autorin, Verfasser | auteur | autor, autores | autore, autori | autor, autores | auteur, schrijver | autor | автор | 著者, 作者 | 作者
  ~ creator, contributor
creator person list: created by, original creator
  Schöpfer | créateur | creador | ideatore | criador | bedenker | twórca | создатель | 原作 | 原作
editor person list: edited by
  Herausgeber | directeur de publication | editor | curatore | organizador | redacteur | redaktor | редактор | 編集 | 编者
translator person list: translated by
  Übersetzer | traducteur | traductor | traduttore | tradutor | vertaler | tłumacz | переводчик | 翻訳, 訳者 | 译者
illustrator person list: illustrated by
  Illustrator | illustrateur | ilustrador | illustratore | ilustrador | illustrator | ilustrator | иллюстратор | イラスト | 绘者
publisher organisation: published by, imprint, publishing house
  Verlag | éditeur | editorial | editore, casa editrice | editora | uitgever, uitgeverij | wydawnictwo, wydawca | издательство, издатель | 出版社, 発売元 | 出版社, 发行商
release_date date: released, release, date published, published, publication date, pub date, publish date, published on, published time, first published, aired, air date, first aired, original air date, premiere, premiered, premiere date, in theaters, launch date, issue date, vintage
  Erscheinungsdatum, Erscheinungstermin, erschienen, Veröffentlichung, veröffentlicht, Kinostart, Erstausstrahlung | date de sortie, sortie, date de parution, parution, date de publication | fecha de publicación, fecha de estreno, estreno, fecha de lanzamiento | data di uscita, data di pubblicazione, uscita | data de lançamento, lançamento, data de publicação | verschijningsdatum, releasedatum | data wydania, data premiery, premiera | дата выхода, дата публикации, премьера | 発売日, 公開日, 放送開始, 放送期間, 出版日 | 出版日期, 上映日期, 发行日期, 首播
  ~ start_date, date, year
isbn isbn: isbn13, isbn 13
  ISBN | ISBN | ISBN | ISBN | ISBN | ISBN | ISBN | ISBN | ISBN | 书号
  ~ gtin, isbn_10
isbn_10 isbn: isbn10
  ISBN-10 | ISBN-10 | ISBN-10 | ISBN-10 | ISBN-10 | ISBN-10 | ISBN-10 | ISBN-10 | ISBN-10 | ISBN-10
pages number: number of pages, page count, print length, pp, extent
  Seiten, Seitenzahl, Umfang | nombre de pages | páginas, número de páginas | pagine | páginas | pagina's, aantal pagina's | liczba stron | страниц, количество страниц | ページ数 | 页数
format text: binding, book format
  Format, Einband | format, reliure | formato, encuadernación | formato, rilegatura | formato, encadernação | uitvoering, bindwijze | oprawa | формат, переплёт | 形式, 判型 | 装帧, 格式
  ~ type
  = hardcover, paperback, hardback, ebook, audiobook, dvd, blu-ray, vinyl
edition text: book edition
  Auflage, Ausgabe | édition | edición | edizione | edição | editie, druk | wydanie | издание | 版 | 版次
series text: part of series, franchise, collection
  Reihe, Serie | série, collection | serie, colección | serie, collana | série, coleção | reeks | seria | серия | シリーズ | 丛书, 系列
volumes number: volume number, vol, number of volumes
  Bände | tomes | volúmenes, tomos | volumi | volumes | delen | tomy | тома | 巻数 | 卷数
chapters number: number of chapters
  Kapitel | chapitres | capítulos | capitoli | capítulos | hoofdstukken | rozdziały | главы | 章数 | 章节
journal text: periodical, published in, journal title
  Zeitschrift | revue | revista | rivista | periódico | tijdschrift | czasopismo | журнал | 掲載誌 | 期刊
doi text: digital object identifier
  DOI | DOI | DOI | DOI | DOI | DOI | DOI | DOI | DOI | DOI
citations number: cited by, citation count
  Zitationen | citations | citas | citazioni | citações | citaties | cytowania | цитирования | 被引用数 | 被引量
body text: article body, article text, full text
  Artikeltext | corps de l'article | cuerpo | testo | corpo do texto | tekst | treść | текст | 本文 | 正文
source text: source material, based on
  Quelle, Vorlage | source | fuente | fonte | fonte | bron | źródło | источник | 出典 | 来源
genre text list:
  Genre, Gattung | genre | género | genere | gênero | genre | gatunek | жанр | ジャンル | 类型, 流派
  ~ category, tags
  = action, adventure, comedy, drama, fantasy, horror, romance, thriller, science fiction, documentary, mystery, rock, pop, jazz
director person list: directed by, direction
  Regie, Regisseur | réalisateur, réalisation, réalisé par | director, dirección | regia, regista | diretor, direção, realizador | regie, regisseur | reżyseria, reżyser | режиссёр | 監督 | 导演
cast person list: actor, starring, stars, main cast
  Darsteller, Besetzung, Schauspieler | acteurs, distribution, avec | reparto, actores | attori, interpreti | elenco, atores | acteurs, rolverdeling | obsada | в ролях, актёры | 出演, キャスト | 主演, 演员
screenwriter person list: screenplay, writer, script
  Drehbuch | scénario, scénariste | guion | sceneggiatura | roteiro, argumento | scenario | scenariusz | сценарий | 脚本 | 编剧
producer person list: produced by
  Produzent | producteur | productor | produttore | produtor | producent | producent | продюсер | プロデューサー | 制片人
studio organisation list: production company, animation studio, animation production, animation work, production studio, animated by
  Studio, Produktionsfirma | studio, société de production | estudio, productora | casa di produzione | estúdio, produtora | productiehuis | wytwórnia | студия | 制作会社, アニメーション制作, スタジオ | 制作公司, 动画制作
  ~ production
distributor organisation list: distributed by, licensor
  Verleih | distributeur | distribuidora | distribuzione | distribuidora | distributeur | dystrybutor | дистрибьютор | 配給 | 发行公司
network organisation: channel, broadcaster
  Sender | chaîne | cadena, canal | emittente | emissora | zender | stacja | телеканал | 放送局 | 电视台
episodes number: number of episodes, episode count, eps, ep, total episodes
  Episoden, Folgen | épisodes, nombre d'épisodes | episodios | episodi | episódios | afleveringen | odcinki, liczba odcinków | эпизоды, серий | 話数, エピソード | 集数, 话数
seasons number: number of seasons
  Staffeln | saisons | temporadas | stagioni | temporadas | seizoenen | sezony | сезоны | シーズン | 季数
content_rating text: age rating, mpaa rating, mpaa, rated, certificate, certification, esrb, pegi, parental rating
  Altersfreigabe, FSK | classification | clasificación por edad | classificazione | classificação indicativa | kijkwijzer | kategoria wiekowa | возрастное ограничение | 年齢制限 | 分级
  ~ rating
  = G, PG, PG-13, R, NC-17, TV-MA, TV-14, not rated
budget money: production budget
  Budget | budget | presupuesto | budget | orçamento | budget | budżet | бюджет | 製作費 | 预算
box_office money: gross, worldwide gross
  Einspielergebnis | recettes | recaudación, taquilla | incassi | bilheteria | opbrengst | wpływy | сборы | 興行収入 | 票房
awards text list: honours, honors, prizes
  Auszeichnungen | récompenses | premios | premi | prêmios | onderscheidingen | nagrody | награды | 受賞 | 奖项
artist text: by artist, performer, band, singer, musician
  Künstler, Interpret | artiste, interprète | artista, intérprete | artista | artista | artiest | wykonawca | исполнитель | アーティスト, 歌手 | 艺术家, 歌手
  ~ by
album text: in album
  Album | album | álbum | album | álbum | album | album | альбом | アルバム | 专辑
  ~ name
record_label organisation: music label
  Plattenfirma | maison de disques | sello, discográfica | etichetta | gravadora | platenlabel | wytwórnia płytowa | лейбл | レーベル | 唱片公司
  ~ label
composer person list: music by, music
  Komponist, Musik | compositeur, musique | compositor, música | compositore, musiche | compositor | componist | kompozytor, muzyka | композитор | 作曲, 音楽 | 作曲
tracks number: num tracks, number of tracks, track count
  Titelanzahl | pistes | pistas | tracce | faixas | nummers | utwory | треки | 曲数 | 曲目
developer organisation: developed by
  Entwickler | développeur | desarrollador | sviluppatore | desenvolvedor | ontwikkelaar | deweloper | разработчик | 開発元 | 开发商
platform text list: game platform, operating system, os, console
  Plattform, Betriebssystem | plateforme | plataforma | piattaforma | plataforma | platform | platforma | платформа | 対応機種, プラットフォーム | 平台
players text: number of players
  Spieleranzahl | nombre de joueurs | jugadores | giocatori | jogadores | aantal spelers | liczba graczy | количество игроков | プレイ人数 | 游戏人数
version text: software version, latest version, current version
  Version | version | versión | versione | versão | versie | wersja | версия | バージョン | 版本
license text: licence
  Lizenz | licence | licencia | licenza | licença | licentie | licencja | лицензия | ライセンス | 许可证
downloads number: installs, download count
  Downloads | téléchargements | descargas | download | transferências | downloads | pobrania | загрузки | ダウンロード数 | 下载量
file_size text: download size
  Dateigröße | taille du fichier | tamaño del archivo | dimensione del file | tamanho do arquivo | bestandsgrootte | rozmiar pliku | размер файла | ファイルサイズ | 文件大小
instructor person list: teacher, tutor, lecturer, taught by
  Dozent, Kursleiter | formateur, enseignant | profesor | docente | instrutor, professor | docent | prowadzący | преподаватель | 講師 | 讲师
difficulty text: level, skill level, educational level
  Schwierigkeit, Niveau | difficulté, niveau | dificultad, nivel | difficoltà, livello | dificuldade, nível | moeilijkheid | trudność, poziom | сложность, уровень | 難易度 | 难度
  = easy, medium, hard, beginner, intermediate, advanced
ingredients text list: recipe ingredient
  Zutaten | ingrédients | ingredientes | ingredienti | ingredientes | ingrediënten | składniki | ингредиенты, состав | 材料, 原材料 | 食材, 配料
instructions text: recipe instructions, directions, method, steps, preparation
  Zubereitung, Anleitung | préparation, étapes | preparación, instrucciones | preparazione, procedimento | modo de preparo | bereiding | przygotowanie | приготовление | 作り方 | 做法
prep_time duration: preparation time, prep, hands-on time, active time
  Vorbereitungszeit, Arbeitszeit | temps de préparation | tiempo de preparación | tempo di preparazione | tempo de preparo | voorbereidingstijd | czas przygotowania | время подготовки | 準備時間 | 准备时间
cook_time duration: cooking time, cook, bake time
  Kochzeit, Backzeit | temps de cuisson, cuisson | tiempo de cocción | tempo di cottura, cottura | tempo de cozimento | kooktijd | czas gotowania | время готовки | 調理時間 | 烹饪时间
total_time duration: ready in
  Gesamtzeit | temps total | tiempo total | tempo totale | tempo total | totale tijd | czas całkowity | общее время | 合計時間 | 总时间
  ~ duration, total
servings number: serves, yield, recipe yield, portions, makes
  Portionen | portions, personnes | raciones, porciones, comensales | porzioni, dosi | porções, rendimento | porties, personen | porcje | порции | 人分 | 份量
calories number: energy, kcal, cal
  Kalorien, Brennwert | calories | calorías | calorie | calorias | calorieën | kalorie | калорийность | カロリー | 热量, 卡路里
protein weight: protein content
  Eiweiß | protéines | proteínas | proteine | proteínas | eiwitten | białko | белки | たんぱく質 | 蛋白质
fat weight: fat content, total fat
  Fett | lipides | grasas | grassi | gorduras | vetten | tłuszcz | жиры | 脂質 | 脂肪
carbohydrates weight: carbs, carbohydrate content
  Kohlenhydrate | glucides | carbohidratos | carboidrati | carboidratos | koolhydraten | węglowodany | углеводы | 炭水化物 | 碳水化合物
cuisine text: serves cuisine, recipe cuisine, food type
  Küche | cuisine | cocina | cucina | cozinha | keuken | kuchnia | кухня | 料理ジャンル | 菜系
  ~ category
alcohol number: abv, alcohol content, alcohol by volume
  Alkoholgehalt | degré d'alcool | graduación | gradazione alcolica | teor alcoólico | alcoholpercentage | zawartość alkoholu | крепость | アルコール度数 | 酒精度
`;
