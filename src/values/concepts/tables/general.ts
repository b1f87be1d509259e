// What anything may have. The format is described in ../vocabulary.ts.
export const GENERAL = `
name text: title, full name, headline, heading, product name, product title, item name, display name, main title, player name, long name
  Name, Titel, Bezeichnung, Produktname | nom, titre, désignation | nombre, título | nome, titolo | nome, título | naam, titel | nazwa, tytuł | название, имя, наименование | 名前, 名称, タイトル, 商品名, 氏名 | 名称, 标题, 姓名, 商品名称, 名稱
alternate_name text: alternative name, alternative title, also known as, aka, synonyms, other names, other titles, nickname, short name, original title, english title, japanese title, official title
  Originaltitel, Spitzname | titre original, surnom | título original, apodo | titolo originale, soprannome | título original, apelido | bijnaam | tytuł oryginalny | оригинальное название | 別名, 原題 | 别名, 又名, 原名
subtitle text: tagline, slogan, subheading, alternative headline
  Untertitel | sous-titre | subtítulo | sottotitolo | subtítulo | ondertitel | podtytuł | подзаголовок | 副題 | 副标题
description text: summary, synopsis, overview, about, abstract, plot, plot summary, storyline, blurb, snippet, excerpt, product description, job description, biography, bio
  Beschreibung, Handlung, Zusammenfassung | description, résumé | descripción, sinopsis, resumen | descrizione, trama | descrição, sinopse, resumo | beschrijving, omschrijving | opis | описание | 説明, 概要, あらすじ | 描述, 简介, 介绍
image url: photo, picture, thumbnail, cover, poster, img, image url, thumbnail url, headshot, featured image
  Bild, Foto | image, photo | imagen, foto | immagine | imagem | afbeelding | zdjęcie | изображение, фото | 画像, 写真 | 图片, 照片
logo url: emblem, crest
  Logo | logo | logotipo | logo | logotipo | logo | logo | логотип | ロゴ | 标志
url url: link, permalink, canonical, href, page url, product url
  Link | lien | enlace | collegamento | ligação | link | odnośnik | ссылка | リンク | 链接
website url: web site, homepage, official website, official site, web, same as
  Webseite, Internetseite | site web, site internet | sitio web, página web | sito web | site oficial | website | strona internetowa | сайт | ウェブサイト, 公式サイト | 网站, 官网
id text: identifier, record id
  Kennung | identifiant | identificador | identificativo | identificador | identificatie | identyfikator | идентификатор | 識別子 | 标识符
  ~ sku
category text: section, department, product type, product category, article section, classification
  Kategorie, Rubrik | catégorie, rubrique | categoría | categoria | categoria | categorie | kategoria | категория, раздел | カテゴリ, カテゴリー, 分類 | 分类, 类别
  ~ type, genre
type text: kind, media type, show type, subtype
  Typ, Art | type | tipo | tipo | tipo | type, soort | typ, rodzaj | тип, вид | 種類, タイプ, 種別 | 类型, 类别
  ~ format, category
tags text list: keywords, topics, themes, subjects
  Schlagwörter, Themen | mots-clés, thèmes | etiquetas, palabras clave | parole chiave | palavras-chave | trefwoorden | tagi, słowa kluczowe | теги, ключевые слова | タグ, キーワード | 标签, 关键词
status text: current status
  Status | statut | estado | stato | situação | status | status | статус | ステータス, 状態 | 状态
  ~ conservation_status, availability
rating number: score, stars, rating value, average rating, user rating, user score, average score, avg rating, customer rating, star rating, aggregate rating, overall rating, weighted average, weighted mean, arithmetic mean, mean score, imdb rating
  Bewertung, Wertung, Sterne | note moyenne, évaluation, note | valoración, puntuación, calificación | valutazione, voto | avaliação, nota | beoordeling, waardering | ocena | рейтинг, оценка | 評価, スコア | 评分, 評分
  ~ average, out of
best_rating number: worst rating, max rating, rating scale
  Höchstwertung | note maximale | puntuación máxima | voto massimo | nota máxima | hoogste score | najwyższa ocena | максимальная оценка | 最高評価 | 最高分
review_count number: reviews, number of reviews, rating count, votes, vote count, customer reviews, total reviews, num reviews, number of ratings
  Bewertungen, Rezensionen, Stimmen | avis, nombre d'avis | opiniones, reseñas, votos | recensioni, voti | avaliações, votos | beoordelingen, stemmen | opinie, głosy | отзывы, голосов | レビュー数, 口コミ | 评论数, 评价人数
  ~ ratings
rank number: ranking, ranked, sales rank, best sellers rank
  Rang, Platz | classement, rang | clasificación, puesto | classifica | classificação | ranglijst | ranking | место в рейтинге | 順位, ランキング | 排名
popularity number: members, followers, fans, favorites, favourites, likes, subscribers
  Beliebtheit, Mitglieder | popularité, abonnés | popularidad, seguidores | popolarità | popularidade, seguidores | populariteit, volgers | popularność | популярность, подписчики | 人気, フォロワー | 人气, 粉丝
views number: view count, hits, plays, page views
  Aufrufe | vues | visitas, vistas | visualizzazioni | visualizações | weergaven | wyświetlenia | просмотры | 閲覧数, 再生回数 | 浏览量, 播放量
comment_count number: comments, replies, answers, answer count
  Kommentare | commentaires | comentarios | commenti | comentários | reacties | komentarze | комментарии | コメント数 | 评论
date date:
  Datum | date | fecha | data | data | datum | data | дата | 日付 | 日期
  ~ release_date, start_date, date_posted
year year:
  Jahr, Baujahr | année | año | anno | ano | jaar, bouwjaar | rok | год | 年, 年式 | 年份
  ~ release_date, model year
start_date date: start, starts, started, begins, start time, starting date, valid from
  Beginn, Startdatum | date de début, début | fecha de inicio, inicio | data di inizio, inizio | data de início, início | startdatum, begindatum | data rozpoczęcia | дата начала, начало | 開始日, 開催日 | 开始日期, 开始时间
  ~ release_date, date, when, from
end_date date: end, ends, ended, until, finished, valid through, valid until, price valid until, expires, expiry date, deadline, closing date, apply by
  Ende, Enddatum, Frist | date de fin, date limite | fecha de fin, fecha límite | data di fine, scadenza | data de término, prazo | einddatum, sluitingsdatum | data zakończenia | дата окончания | 終了日, 締切 | 结束日期, 截止日期
date_posted date: posted, posted on, listed, listed on, added, date added, created, created at, date created, upload date, submitted
  Eingestellt am, Online seit | mis en ligne | publicado el | inserito il | anunciado em | geplaatst op | dodano | размещено | 掲載日, 投稿日 | 发布时间
  ~ release_date, date
date_modified date: updated, last updated, updated at, modified, last modified, modified time, last update
  Aktualisiert | mis à jour | actualizado | aggiornato | atualizado | bijgewerkt | aktualizacja | обновлено | 更新日 | 更新时间
time time: time of day, door time, kick-off
  Uhrzeit | heure | hora | ora, orario | horário | tijd | godzina | время | 時刻, 時間 | 时间
duration duration: runtime, running time, run time, length, episode length, episode duration, playing time, time required
  Dauer, Laufzeit, Spieldauer, Länge | durée | duración | durata | duração | duur, speelduur | czas trwania | продолжительность, длительность | 上映時間, 再生時間, 所要時間 | 时长, 片长
  ~ time, minutes, per episode
language text: in language, original language
  Sprache | langue | idioma | lingua | idioma, língua | taal | język | язык | 言語 | 语言
notes text: remarks
  Anmerkungen, Hinweis | remarques | notas, observaciones | annotazioni | observações | opmerkingen | uwagi | примечания | 備考 | 备注
height length: ht, stature
  Höhe, Größe, Körpergröße | hauteur, taille | altura, estatura | altezza | altura | hoogte, lengte | wysokość, wzrost | высота, рост | 高さ, 身長 | 高度, 身高
width length:
  Breite | largeur | ancho, anchura | larghezza | largura | breedte | szerokość | ширина | 幅 | 宽度
depth length:
  Tiefe | profondeur | profundidad | profondità | profundidade | diepte | głębokość | глубина | 奥行 | 深度
length length:
  Länge | longueur | longitud, largo | lunghezza | comprimento | lengte | długość | длина | 長さ, 全長 | 长度
weight weight: wt, mass, item weight, net weight
  Gewicht | poids | peso | peso | peso | gewicht | waga, masa | вес, масса | 重量, 重さ, 体重 | 重量, 体重
distance length:
  Entfernung, Strecke | distance | distancia | distanza | distância | afstand | odległość, dystans | расстояние | 距離 | 距离
`;
