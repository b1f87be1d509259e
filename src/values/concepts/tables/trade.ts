// Products, companies, finance and jobs.
export const TRADE = `
price money: our price, new price, sale price, current price, your price, special price, offer price, selling price, final price, price amount, price now, now, cost, low price, discounted price, online price, product price, asking price, share price, stock price, last price, market price, regular market price, last trade, ticket price
  Preis, Kaufpreis, Verkaufspreis, unser Preis | prix, tarif, prix de vente | precio, precio de oferta | prezzo | preço | prijs | cena, cena brutto | цена, стоимость | 価格, 販売価格, 値段, 株価 | 价格, 售价, 现价, 價格
  ~ msrp, list price, regular price, retail price, amount, fee, only, buy, pris, hinta, hind, cijena, pret, fiyat, kaina
old_price money: list price, regular price, original price, was, was price, previous price, former price, price before, compare at price, compare at, compare price, rrp, msrp, retail price, full price, normal price, strike price, strikethrough price, suggested retail price, mrp
  UVP, alter Preis, statt, Streichpreis, Normalpreis | ancien prix, prix barré, prix habituel, prix conseillé | precio anterior, precio habitual, antes, PVP | prezzo di listino, prezzo precedente | preço antigo, preço normal | adviesprijs, oude prijs | stara cena, cena regularna | старая цена | 定価, 通常価格, 参考価格 | 原价, 定价, 市场价
msrp money: rrp, suggested retail price, recommended retail price, manufacturer suggested retail price
  UVP, unverbindliche Preisempfehlung | prix conseillé | precio recomendado | prezzo consigliato | preço recomendado | adviesprijs | cena sugerowana | рекомендованная цена | 希望小売価格 | 建议零售价
  ~ price
saving money: you save, save, discount, amount saved, price saving, off, reduction
  Ersparnis, Sie sparen, Rabatt | économie, remise, réduction | ahorro, ahorras, descuento | risparmio, sconto | poupança, desconto | korting, besparing | oszczędzasz, rabat | скидка, экономия | 割引, 値引き | 折扣, 节省, 优惠
unit_price money: price per unit, price per item, per unit, price per kg
  Grundpreis, Stückpreis | prix unitaire | precio unitario | prezzo unitario | preço unitário | prijs per stuk | cena jednostkowa | цена за единицу | 単価 | 单价
highest_price money: high price, max price, maximum price, price max
  Höchstpreis | prix maximum | precio máximo | prezzo massimo | preço máximo | hoogste prijs | cena maksymalna | максимальная цена | 最高値 | 最高价
instalment money: installment, monthly payment, per month, monthly price, finance price
  Monatsrate | mensualité | cuota, cuotas | rata | parcela, prestação | per maand | rata | в рассрочку | 月々 | 月供
shipping money: shipping cost, delivery, delivery cost, shipping price, delivery price, postage, shipping rate, free shipping
  Versand, Versandkosten | livraison, frais de port | envío, gastos de envío | spedizione | frete, portes | verzendkosten | dostawa | доставка | 送料 | 运费
total money: subtotal, total price, cart total, basket total
  Summe, Zwischensumme | sous-total | importe total | totale | valor total | totaal | razem | итого | 合計 | 总计
tax money: vat, price excluding tax, ex vat
  MwSt, Steuer | TVA | IVA, impuesto | IVA | imposto | btw | podatek, cena netto | НДС, налог | 消費税 | 税
price_range text: price level
  Preisspanne, Preisklasse | gamme de prix | rango de precios | fascia di prezzo | faixa de preço | prijsklasse | przedział cenowy | ценовой диапазон | 価格帯, 予算 | 价格区间, 人均
currency text: price currency, currency code
  Währung | devise | moneda | valuta | moeda | valuta | waluta | валюта | 通貨 | 货币
brand organisation: brand name, manufacturer, make, maker, vendor, product vendor, made by, designer
  Marke, Hersteller | marque, fabricant | marca, fabricante | marca, produttore | marca, fabricante | merk, fabrikant | marka, producent | бренд, производитель, марка | ブランド, メーカー | 品牌, 制造商
  ~ by
seller organisation: sold by, merchant, store, shop, dealer, dealer name, retailer, supplier
  Verkäufer, Händler, Anbieter | vendeur, vendu par | vendedor, vendido por | venditore | vendedor | verkoper | sprzedawca | продавец | 販売元, 出品者 | 卖家, 商家
sku text: product code, product group id, job id, job reference, item code, item number, item no, article number, article no, art no, art nr, stock code, stock number, product number, product no, catalogue number, catalog number, reference, ref, code, web code, web id, style number, sku code, sku id, sku number, retailer item id, retailer part no, listing id, ad id, post id, lot number
  Artikelnummer, Artikel-Nr, Bestellnummer, Produktnummer | référence, réf, code article, code produit | referencia, código, código de producto, cód | codice, codice articolo, codice prodotto | referência, código do produto | artikelnummer, productcode | kod produktu, nr ref, numer katalogowy, indeks, kod | артикул, код товара, код | 商品コード, 商品番号, 品番 | 货号, 商品编号, 编号
  ~ product id, item id, mpn, id, item, cod produs, tootekood, tuotenumero, varenummer, šifra
mpn text: manufacturer part number, part number, part no, model number, model no, manufacturer code, mfr part
  Herstellernummer, Teilenummer | référence fabricant | número de pieza | codice produttore | código do fabricante | fabrikantcode | kod producenta | код производителя | 型番 | 零件号
gtin text: ean, upc, barcode, gtin13, gtin12, gtin8, gtin14, ean13, ean code
  Strichcode | code-barres | código de barras | codice a barre | código de barras | streepjescode | kod kreskowy | штрихкод | JANコード | 条形码
model text: model name
  Modell | modèle | modelo | modello | modelo | model | model | модель | モデル, 車種 | 型号, 车型
  ~ name
availability text: in stock, stock, stock status, available
  Verfügbarkeit, Lieferbarkeit | disponibilité | disponibilidad | disponibilità | disponibilidade | beschikbaarheid, voorraad | dostępność | наличие | 在庫 | 库存
  = in stock, out of stock, sold out, pre-order, back order, discontinued
condition text: item condition
  Zustand | état | condición | condizioni | condição | staat | stan | состояние | コンディション | 成色
  = new, used, refurbished
quantity number: qty, pack size
  Menge, Anzahl | quantité | cantidad | quantità | quantidade | aantal | ilość | количество | 数量 | 数量
color text: colour, exterior color, exterior colour
  Farbe | couleur, coloris | color | colore | cor | kleur | kolor | цвет | 色, カラー | 颜色
size text:
  Größe | taille | talla, tamaño | taglia | tamanho | maat | rozmiar | размер | サイズ | 尺码, 尺寸
dimensions text: measurements, product dimensions
  Abmessungen, Maße | dimensions | dimensiones, medidas | dimensioni | dimensões | afmetingen | wymiary | габариты, размеры | 寸法 | 外形尺寸
material text: fabric, composition
  Material | matière, matériau | material | materiale | material | materiaal | materiał | материал | 素材, 材質 | 材质, 材料
capacity text: volume, storage
  Kapazität, Inhalt, Volumen | capacité, contenance | capacidad | capacità | capacidade | capaciteit, inhoud | pojemność | объём, вместимость | 容量 | 容量
warranty text: guarantee
  Garantie | garantie | garantía | garanzia | garantia | garantie | gwarancja | гарантия | 保証 | 保修
features text list: amenities, highlights, equipment, facilities, amenity feature
  Ausstattung, Merkmale | équipements, caractéristiques | características | caratteristiche | características | kenmerken | wyposażenie | особенности | 特徴, 設備 | 特点, 设施
company organisation: company name, employer, hiring organization, organization, organisation, firm, business name, legal name, issuer
  Unternehmen, Firma, Arbeitgeber | entreprise, société, employeur | empresa, compañía | azienda, società | empresa | bedrijf, werkgever | firma, pracodawca | компания, работодатель | 会社名, 企業名 | 公司, 公司名称
  ~ name
ticker text: symbol, ticker symbol, stock symbol, stock ticker
  Börsenkürzel, Tickersymbol | mnémonique | símbolo | simbolo | símbolo | tickersymbool | symbol | тикер | 証券コード, 銘柄コード | 股票代码
exchange text: stock exchange, exchange name, listed on
  Börse | bourse, place de cotation | bolsa | borsa | bolsa | beurs | giełda | биржа | 取引所 | 交易所
change number: price change, day change, daily change, net change, chg, market change, regular market change
  Veränderung | variation | variación, cambio | variazione | variação | verschil | zmiana | изменение | 前日比 | 涨跌, 涨跌额
change_percent number: percent change, change percentage, pct change, chg percent, regular market change percent
  Veränderung in Prozent | variation en pourcentage | variación porcentual | variazione percentuale | variação percentual | verschil in procent | zmiana procentowa | изменение в процентах | 騰落率 | 涨跌幅
after_hours_price money: post market price, pre market price, after hours, pre market
  nachbörslich | après bourse | fuera de horario | dopo borsa | após o fecho | nabeurs | po sesji | постмаркет | 時間外 | 盘后
after_hours_change number: post market change, pre market change, post market change percent, pre market change percent
  nachbörsliche Veränderung | variation après bourse | variación fuera de horario | variazione dopo borsa | variação após o fecho | verschil nabeurs | zmiana po sesji | изменение на постмаркете | 時間外変動 | 盘后涨跌
previous_close money: prev close, prior close, regular market previous close
  Vortag, Schlusskurs | clôture précédente | cierre anterior | chiusura precedente | fechamento anterior | vorige slotkoers | poprzednie zamknięcie | предыдущее закрытие | 前日終値 | 昨收
opening_price money: open, open price, regular market open
  Eröffnung | ouverture | apertura | apertura | abertura | openingskoers | otwarcie | открытие | 始値 | 今开, 开盘价
trading_volume number: volume, regular market volume
  Handelsvolumen | volume | volumen | volume | volume | volume | wolumen | объём торгов | 出来高 | 成交量
market_cap money: market capitalization, market capitalisation, mkt cap
  Marktkapitalisierung, Börsenwert | capitalisation boursière, capitalisation | capitalización bursátil | capitalizzazione | capitalização de mercado | beurswaarde | kapitalizacja | капитализация | 時価総額 | 市值
revenue money: sales, turnover, total revenue, annual revenue, net sales, revenue ttm
  Umsatz | chiffre d'affaires | ingresos, facturación | fatturato, ricavi | receita, faturamento | omzet | przychody | выручка | 売上高 | 营收, 营业收入
net_income money: net profit, profit, earnings
  Gewinn, Jahresüberschuss | résultat net, bénéfice | beneficio neto | utile netto | lucro líquido | nettowinst | zysk netto | чистая прибыль | 純利益 | 净利润
profit_margin number: net margin, net profit margin
  Gewinnmarge | marge nette | margen de beneficio | margine di profitto | margem de lucro | winstmarge | marża zysku | рентабельность | 利益率 | 利润率
earnings_per_share number: eps, diluted eps, trailing eps
  Gewinn je Aktie | bénéfice par action | beneficio por acción | utile per azione | lucro por ação | winst per aandeel | zysk na akcję | прибыль на акцию | 一株当たり利益 | 每股收益
pe_ratio number: p/e, price earnings ratio, price to earnings, trailing pe
  KGV | ratio cours bénéfice | relación precio beneficio | rapporto prezzo utili | preço lucro | koers-winstverhouding | cena zysk | цена прибыль | 株価収益率 | 市盈率
dividend_yield number: yield, div yield
  Dividendenrendite | rendement | rentabilidad por dividendo | rendimento | rendimento de dividendos | dividendrendement | stopa dywidendy | дивидендная доходность | 配当利回り | 股息率
shares_outstanding number: outstanding shares, shares out, shs outstand, shares in issue
  ausstehende Aktien | actions en circulation | acciones en circulación | azioni in circolazione | ações em circulação | uitstaande aandelen | liczba akcji | акций в обращении | 発行済株式数 | 总股本
industry text: sector
  Branche, Sektor | secteur | sector, industria | settore | setor, indústria | sector, branche | branża | отрасль | 業種 | 行业
employees number: number of employees, staff, full time employees, company size, headcount
  Mitarbeiter | effectif, salariés | empleados | dipendenti | funcionários | werknemers | pracownicy | сотрудники | 従業員数 | 员工人数
founded date: founding date, established, year founded, formed, incorporated
  Gründung, gegründet | fondation, date de création | fundación, fundado | fondazione | fundação | opgericht | rok założenia | дата основания | 設立, 創業 | 成立时间, 成立
founder person:
  Gründer | fondateur | fundador | fondatore | fundador | oprichter | założyciel | основатель | 創業者 | 创始人
chief_executive person: ceo, managing director
  Geschäftsführer | PDG, dirigeant | director ejecutivo | amministratore delegato | diretor executivo | directeur | prezes | генеральный директор | 代表者 | 首席执行官
headquarters text: head office, hq
  Hauptsitz, Sitz | siège social, siège | sede | sede | sede | hoofdkantoor | siedziba | штаб-квартира | 本社 | 总部
job_title text: occupation, profession, role, position, vacancy, job
  Beruf, Stellenbezeichnung | métier, intitulé du poste | puesto, profesión, ocupación | professione, mansione | cargo, profissão | functie, beroep | stanowisko, zawód | должность, профессия, вакансия | 職種, 職業 | 职位, 职业
  ~ name
salary money: base salary, pay, wage, compensation, remuneration, salary range
  Gehalt, Vergütung | salaire, rémunération | salario, sueldo | stipendio, retribuzione | salário | salaris | wynagrodzenie | зарплата | 給与, 年収 | 薪资, 工资
employment_type text: job type, contract type, contract, work type
  Anstellungsart, Vertragsart | type de contrat, contrat | tipo de contrato, jornada | tipo di contratto | tipo de contrato | dienstverband | rodzaj umowy | тип занятости | 雇用形態 | 工作性质
  = full time, part time, contract, temporary, permanent, internship, freelance
experience text: experience requirements, experience level, seniority, years pro
  Berufserfahrung, Erfahrung | expérience | experiencia | esperienza | experiência | ervaring | doświadczenie | опыт работы | 経験 | 经验
skills text list: requirements, qualifications
  Kenntnisse, Anforderungen | compétences | requisitos, habilidades | competenze, requisiti | competências | vaardigheden | wymagania | навыки, требования | スキル, 応募資格 | 技能, 任职要求
`;
