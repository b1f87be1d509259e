// Places, events, property and vehicles.
export const PLACES = `
address street_address: street address, street, addr, postal address
  Adresse, Anschrift, Straße | adresse, rue | dirección, domicilio, calle | indirizzo | endereço, morada | adres, straat | adres, ulica | адрес, улица | 住所, 所在地 | 地址
  ~ location
city city: town, locality, address locality, municipality
  Stadt, Ort, Gemeinde | ville, commune | ciudad, localidad, municipio | città, comune | cidade, município | stad, plaats | miasto, miejscowość | город | 市区町村, 都市 | 城市
  ~ location
region region: state, province, county, address region, prefecture
  Bundesland, Kanton | région, département | provincia, región, comunidad | regione, provincia | região, estado | provincie | województwo | регион, область | 都道府県 | 省份, 地区
postcode postcode: postal code, zip, zip code
  Postleitzahl, PLZ | code postal | código postal | codice postale | CEP, código postal | postcode | kod pocztowy | почтовый индекс | 郵便番号 | 邮编, 邮政编码
country country: address country, country of origin, origin, made in, country name
  Land, Herkunftsland | pays, pays d'origine | país | paese, nazione | país | land | kraj | страна | 国, 原産国, 製作国 | 国家, 产地
  ~ nationality, distribution, name
district text: neighborhood, neighbourhood, borough, suburb, quarter
  Stadtteil, Bezirk | quartier, arrondissement | barrio, distrito | quartiere | bairro | wijk, buurt | dzielnica | район | 地区 | 区域
location text: place, where, job location, based in, map pin, map marker
  Standort, Lage, Arbeitsort | lieu, localisation | ubicación, lugar | luogo, località | localização | locatie | lokalizacja | местоположение | 場所, 勤務地 | 地点, 工作地点
  ~ city, address, venue
continent text:
  Kontinent | continent | continente | continente | continente | werelddeel | kontynent | континент | 大陸 | 大洲
capital city: capital city
  Hauptstadt | capitale | capital | capitale | capital | hoofdstad | stolica | столица | 首都 | 首都
population number: inhabitants, residents
  Einwohner, Einwohnerzahl, Bevölkerung | population, habitants | población, habitantes | popolazione, abitanti | população | inwoners, bevolking | ludność | население | 人口 | 人口
area number: total area, surface area, surface
  Fläche | superficie | superficie, área | superficie | área | oppervlakte | powierzchnia | площадь | 面積 | 面积
  ~ floor_area, size
elevation length: altitude
  Höhenlage | altitude | altitud | altitudine | altitude | hoogteligging | wysokość n.p.m. | высота над уровнем моря | 標高 | 海拔
coordinates text: geographic coordinates, geo, gps
  Koordinaten | coordonnées | coordenadas | coordinate | coordenadas | coördinaten | współrzędne | координаты | 座標 | 坐标
latitude number: lat
  Breitengrad | latitude | latitud | latitudine | latitude | breedtegraad | szerokość geograficzna | широта | 緯度 | 纬度
longitude number: lng, lon
  Längengrad | longitude | longitud | longitudine | longitude | lengtegraad | długość geograficzna | долгота | 経度 | 经度
time_zone text:
  Zeitzone | fuseau horaire | zona horaria | fuso orario | fuso horário | tijdzone | strefa czasowa | часовой пояс | 時間帯 | 时区
phone phone: telephone, tel, phone number, telephone number, mobile, call
  Telefon, Telefonnummer | téléphone, tél | teléfono | telefono | telefone | telefoon | telefon | телефон | 電話, 電話番号 | 电话
  ~ contact
fax phone: fax number
  Telefax | télécopie | fax | fax | fax | fax | faks | факс | ファックス | 传真
email email: e-mail, mail, email address, envelope
  E-Mail-Adresse | courriel | correo, correo electrónico | posta elettronica | correio eletrônico | e-mailadres | adres e-mail | электронная почта | メール, メールアドレス | 邮箱, 电子邮件
  ~ contact
opening_hours text: hours, opening times, business hours
  Öffnungszeiten | horaires, heures d'ouverture | horario | orari | horário de funcionamento | openingstijden | godziny otwarcia | часы работы | 営業時間 | 营业时间
venue text: venue name, stadium, arena, ground
  Veranstaltungsort, Stadion | salle, stade | recinto, estadio | stadio | estádio | zaal, stadion | miejsce | место проведения | 会場 | 场馆
  ~ location
organizer organisation: organiser, hosted by, host, organized by, presented by
  Veranstalter | organisateur | organizador | organizzatore | organizador | organisator | organizator | организатор | 主催 | 主办方
attendance number: attendees, spectators
  Zuschauer, Teilnehmer | spectateurs, participants | asistencia | spettatori | público | toeschouwers | frekwencja | посещаемость | 観客数 | 观众
departure time: departure time, departs
  Abfahrt, Abflug | départ | salida | partenza | partida | vertrek | odjazd, wylot | отправление, вылет | 出発 | 出发
arrival time: arrival time, arrives
  Ankunft | arrivée | llegada | arrivo | chegada | aankomst | przyjazd, przylot | прибытие | 到着 | 到达
property_type text: home type, house type, accommodation category
  Objektart, Immobilienart | type de bien | tipo de inmueble | tipologia | tipo de imóvel | soort woning | typ nieruchomości | тип недвижимости | 物件種別 | 房屋类型
  ~ type
  = house, apartment, flat, condo, townhouse, detached, semi-detached, terraced, bungalow, studio
rent money: monthly rent, rental price
  Miete, Kaltmiete | loyer | alquiler | affitto, canone | aluguel, renda | huur, huurprijs | czynsz | аренда | 家賃, 賃料 | 租金
  ~ price
deposit money: security deposit
  Kaution | dépôt de garantie | fianza | cauzione | caução | borg | kaucja | залог | 敷金 | 押金
bedrooms number: beds, bd, br, number of bedrooms
  Schlafzimmer | chambres | dormitorios, habitaciones | camere da letto, camere | quartos | slaapkamers | sypialnie | спальни | 寝室 | 卧室
bathrooms number: baths, ba, number of bathrooms, number of bathrooms total
  Badezimmer, Bäder | salles de bain | baños | bagni | banheiros, casas de banho | badkamers | łazienki | санузлы | 浴室 | 卫生间
rooms number: number of rooms
  Zimmer, Zi | pièces | estancias | locali, vani | divisões, cômodos | kamers | pokoje, liczba pokoi | комнат | 間取り | 户型
floor_area number: floor size, living area, square feet, square footage, sq ft, sqm, m2, floor space
  Wohnfläche, qm | surface habitable | superficie construida, superficie útil | superficie abitabile, mq | área útil | woonoppervlakte | powierzchnia użytkowa | жилая площадь | 専有面積 | 建筑面积
  ~ area, size
lot_size number: plot size, land area
  Grundstücksfläche, Grundstück | surface du terrain, terrain | parcela, terreno | terreno | área do terreno | perceeloppervlakte | powierzchnia działki | площадь участка | 土地面積 | 占地面积
floor text: floor level, storey
  Etage, Stockwerk | étage | planta | piano | andar | verdieping | piętro | этаж | 階 | 楼层
year_built year: built, built in, construction year
  Baujahr | année de construction | año de construcción | anno di costruzione | ano de construção | bouwjaar | rok budowy | год постройки | 築年 | 建造年代
energy_rating text: energy class, epc rating, energy label
  Energieeffizienzklasse | classe énergie, DPE | certificado energético | classe energetica | classe energética | energielabel | klasa energetyczna | класс энергоэффективности | 省エネ性能 | 能效等级
agent text: agent name, estate agent, broker, listed by, agency, realtor
  Makler | agence | agencia, inmobiliaria | agenzia | imobiliária, corretor | makelaar | pośrednik | агент | 不動産会社 | 经纪人
mileage number: odometer, mileage from odometer, kilometres, kilometers, miles
  Kilometerstand, Laufleistung | kilométrage | kilometraje, kilómetros | chilometraggio | quilometragem | kilometerstand | przebieg | пробег | 走行距離 | 里程
  ~ km, mi
engine text: vehicle engine, engine type, motor
  Motor | moteur, motorisation | motor | motore | motor | motor | silnik | двигатель | エンジン | 发动机
engine_size text: displacement, engine displacement, engine capacity
  Hubraum | cylindrée | cilindrada | cilindrata | cilindrada | cilinderinhoud | pojemność silnika | объём двигателя | 排気量 | 排量
power text: horsepower, engine power, hp, bhp, wattage
  Leistung | puissance | potencia | potenza | potência | vermogen | moc | мощность | 出力 | 功率
fuel text: fuel type
  Kraftstoff, Kraftstoffart | carburant, énergie | combustible | carburante, alimentazione | combustível | brandstof | paliwo, rodzaj paliwa | топливо | 燃料 | 燃料
  = petrol, diesel, gasoline, electric, hybrid
fuel_economy text: fuel efficiency, fuel consumption, mpg, gas mileage
  Verbrauch, Kraftstoffverbrauch | consommation | consumo | consumi | consumo | verbruik | spalanie | расход топлива | 燃費 | 油耗
transmission text: gearbox, vehicle transmission
  Getriebe | boîte de vitesses | caja de cambios, transmisión | cambio | câmbio | transmissie, versnellingsbak | skrzynia biegów | коробка передач | ミッション | 变速箱
  = manual, automatic, cvt
drivetrain text: drive type, drive wheel configuration
  Antrieb | roues motrices | tracción | trazione | tração | aandrijving | napęd | привод | 駆動方式 | 驱动方式
body_type text: body style
  Karosserie, Karosserieform | carrosserie | carrocería | carrozzeria | carroceria | carrosserie | nadwozie | кузов | ボディタイプ | 车身类型
  = sedan, saloon, hatchback, suv, coupe, convertible, estate, wagon
doors number: number of doors
  Türen | portes | puertas | porte | portas | deuren | liczba drzwi | двери | ドア数 | 车门数
seats number: seating capacity, seating, passengers
  Sitze, Sitzplätze | places assises | plazas, asientos | posti | lugares | zitplaatsen | liczba miejsc | количество мест | 乗車定員 | 座位数
vin text: vehicle identification number, chassis number
  Fahrgestellnummer | numéro de châssis | número de bastidor | numero di telaio | chassi | chassisnummer | numer VIN | номер кузова | 車台番号 | 车架号
first_registration date: registered, date vehicle first registered, registration date
  Erstzulassung | mise en circulation | matriculación | immatricolazione | primeira matrícula | eerste toelating | pierwsza rejestracja | первая регистрация | 初度登録 | 上牌时间
top_speed text: max speed, maximum speed
  Höchstgeschwindigkeit | vitesse maximale | velocidad máxima | velocità massima | velocidade máxima | topsnelheid | prędkość maksymalna | максимальная скорость | 最高速度 | 最高车速
`;
