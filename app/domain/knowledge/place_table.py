"""Each region, with the places in it. An underscore stands for a space.

Written by scripts/build_places.py from GeoNames (geonames.org, CC BY 4.0). Do not edit.
"""

TABLE = """
afghanistan: kabul; africa: algeria angola benin botswana burkina_faso burundi cabo_verde cameroon
central_african_republic chad comoros djibouti egypt equatorial_guinea eritrea eswatini ethiopia
gabon gambia ghana guinea guinea-bissau ivory_coast kenya lesotho liberia libya madagascar malawi
mali mauritania mauritius morocco mozambique namibia niger nigeria reunion rwanda senegal
sierra_leone somalia south_africa south_sudan sudan tanzania togo tunisia uganda zambia zimbabwe;
albania: tirana; alberta: calgary edmonton; algeria: algiers; angola: luanda; argentina:
buenos_aires cordoba córdoba; arizona: mesa phoenix tucson; armenia: yerevan; asia: afghanistan
armenia azerbaijan bahrain bangladesh bhutan brunei cambodia china georgia hong_kong india indonesia
iran iraq israel japan jordan kazakhstan korea kuwait kyrgyzstan laos lebanon macao malaysia
maldives mongolia myanmar nepal north_korea oman pakistan palestinian_territory philippines qatar
saudi_arabia singapore south_korea sri_lanka syria taiwan tajikistan thailand turkey turkmenistan
uae united_arab_emirates uzbekistan vietnam yemen; australia: adelaide brisbane canberra
central_coast geelong gold_coast hobart logan_city melbourne newcastle perth sunshine_coast sydney
wollongong; austria: graz vienna; azerbaijan: baku; bahamas: nassau; bahrain: manama; bangladesh:
chattogram dhaka gazipur khulna; belarus: brest hrodna mahilyow minsk vitebsk; belgium: antwerp
bruges brussels gent ghent; belize: belmopan; benin: porto-novo; bhutan: thimphu; bolivia: la_paz
sucre; bosnia_and_herzegovina: sarajevo; botswana: gaborone; brazil: belo_horizonte brasilia
brasília curitiba fortaleza goiania goiânia manaus recife rio rio_de_janeiro salvador sao_paulo
são_paulo; british_columbia: surrey vancouver; brunei: bandar_seri_begawan; bulgaria: plovdiv sofia
varna; burkina_faso: ouagadougou; burundi: gitega; cabo_verde: praia; california: fresno long_beach
los_angeles oakland sacramento san_diego san_francisco san_jose; cambodia: phnom_penh; cameroon:
yaounde yaoundé; canada: alberta brampton british_columbia calgary edmonton halifax hamilton laval
mississauga montreal montréal ontario ottawa quebec québec surrey toronto vancouver winnipeg;
central_african_republic: bangui; chile: santiago; china: baoding baoshan baotou bayan_nur bazhong
beijing changchun changsha changshu changzhou chaozhou chengdu chongqing dalian daqing datong dazhou
dongguan foshan fuyang fuzhou ganzhou guangzhou guilin guiyang haikou hangzhou harbin hefei hohhot
huainan huizhou jiading jiangmen jiangyin jieyang jilin jinan kunming kunshan lanzhou lianyungang
linyi luliang lüliang mianyang minhang nanchang nanchong nanjing nanning nantong nanyang ningbo
ordos pudong putian puxi puyang qingdao qingyang qingyuan shanghai shangqiu shantou shaoxing
shenyang shenzhen shijiazhuang shiyan songjiang suzhou taiyuan taizhou tangshan tianjin urumqi
wanzhou weifang wenzhou wuhan wuhu wuxi wuzhong xiamen xining yancheng yangzhou yantai yunfu
zhaoqing zhengzhou zhongshan zhuhai zibo zunyi ürümqi; colombia: bogota bogotá cali medellin
medellín; colorado: boulder colorado_springs denver; comoros: moroni; costa_rica: san_jose san_josé;
croatia: zagreb; cuba: havana santiago_de_cuba; cyprus: nicosia; czechia czech_republic: brno
ostrava prague; denmark: arhus copenhagen århus; district_of_columbia: washington;
dominican_republic: santo_domingo santo_domingo_este santo_domingo_oeste; ecuador: guayaquil quito;
egypt: alexandria cairo giza; el_salvador: san_salvador; england: birkenhead birmingham bradford
brent brighton bristol cambridge coventry derby islington kingston_upon_hull leeds leicester
liverpool london manchester milton_keynes newcastle_upon_tyne nottingham oxford plymouth preston
reading sheffield southampton southend-on-sea stoke-on-trent wolverhampton; eritrea: asmara;
estonia: tallinn; eswatini: mbabane; ethiopia: addis_ababa; europe: albania austria belarus belgium
bosnia_and_herzegovina britain bulgaria croatia cyprus czech_republic czechia denmark estonia
finland france germany greece holland hungary iceland ireland italy kosovo latvia lithuania
luxembourg malta moldova montenegro netherlands north_macedonia norway poland portugal romania
russia serbia serbia_and_montenegro slovakia slovenia spain sweden switzerland uk ukraine
united_kingdom; fiji: suva; finland: espoo helsinki tampere vantaa; florida: jacksonville miami
tampa; france: bordeaux lyon marne_la_vallee marne_la_vallée marseille nantes nice paris strasbourg
toulouse; gabon: libreville; gambia: banjul; georgia: atlanta tbilisi; germany: aachen altona
augsburg berlin bielefeld bochum bonn bremen cologne dortmund dresden duisburg dusseldorf düsseldorf
eimsbuttel eimsbüttel essen frankfurt frankfurt_am_main gelsenkirchen hamburg hamburg-mitte
hamburg-nord hannover karlsruhe kiel koln köln leipzig mannheim marienthal monchengladbach munich
munster mönchengladbach münster nuremberg stuttgart wandsbek wiesbaden wuppertal; ghana: accra
kumasi; greece: athens thessaloniki thessaloníki; guadeloupe: basse-terre; guatemala: guatemala_city
mixco villa_nueva; guinea: camayenne conakry; guinea-bissau: bissau; guyana: georgetown; haiti:
carrefour port-au-prince; honduras: san_pedro_sula tegucigalpa; hong_kong: kowloon new_territories;
hungary: buda budapest pest; iceland: reykjavik reykjavík; illinois: chicago; india: ahmedabad
bangalore bengaluru bhopal bombay chennai coimbatore delhi hyderabad indore jaipur kallakurichi
kanpur kolkata lucknow ludhiana mumbai nagpur navi_mumbai new_delhi patna pimpri-chinchwad pune
rasapudipalem rasapūdipalem surat thane thāne vadodara; indiana: indianapolis; indonesia: bandung
bekasi depok jakarta medan palembang semarang surabaya tangerang; iran: isfahan mashhad tehran;
iraq: baghdad erbil mosul; ireland: cork dublin south_dublin; israel: jerusalem; italy: bari bologna
catania florence genoa milan naples palermo rome turin venice verona; ivory_coast: abidjan
yamoussoukro; jamaica: kingston new_kingston; japan: fukuoka kawasaki kobe kyoto nagoya osaka
sapporo tokyo yokohama; jordan: amman; kazakhstan: almaty astana; kentucky: louisville; kenya:
kakamega nairobi; kosovo: pristina; kuwait: kuwait_city; kyrgyzstan: bishkek; laos: vientiane;
latvia: riga; lebanon: beirut; lesotho: maseru; liberia: monrovia; libya: tripoli; lithuania: kaunas
vilnius; madagascar: antananarivo; malawi: lilongwe; malaysia: kuala_lumpur; maldives: male; mali:
bamako; malta: valletta; martinique: fort-de-france; maryland: baltimore hanover; massachusetts:
boston south_boston; mauritania: nouakchott; mauritius: port_louis; mexico: acapulco_de_juarez
acapulco_de_juárez aguascalientes alvaro_obregon azcapotzalco cancun cancún chihuahua ciudad_apodaca
ciudad_general_escobedo ciudad_juarez ciudad_juárez ciudad_lopez_mateos ciudad_lópez_mateos
ciudad_nezahualcoyotl coyoacan coyoacán cuauhtemoc cuauhtémoc cuautitlan_izcalli cuautitlán_izcalli
culiacan culiacán ecatepec_de_morelos ensenada guadalajara guadalupe gustavo_adolfo_madero
hermosillo heroica_matamoros iztapalapa merida mexicali mexico_city monterrey morelia mérida
naucalpan_de_juarez naucalpan_de_juárez nuevo_laredo puebla reynosa saltillo san_luis_potosi
san_luis_potosí santiago_de_queretaro santiago_de_querétaro tijuana tlalnepantla tlalpan tlaquepaque
toluca tonala tonalá torreon torreón tuxtla venustiano_carranza veracruz victoria_de_durango
xalapa_de_enriquez xalapa_de_enríquez xochimilco zapopan álvaro_obregón; michigan: detroit;
minnesota: minneapolis; missouri: kansas_city; moldova: chisinau; montenegro: podgorica; morocco:
casablanca rabat; mozambique: maputo; myanmar: nay_pyi_taw yangon; namibia: windhoek; nebraska:
omaha; nepal: kathmandu; netherlands holland: amsterdam hague rotterdam utrecht; nevada: las_vegas;
new_mexico: albuquerque; new_york: bronx brooklyn manhattan new_york_city nyc queens staten_island;
new_zealand: auckland christchurch manukau_city north_shore wellington; nicaragua: managua; niger:
niamey; nigeria: abuja benin_city ibadan kaduna kano lagos onitsha port_harcourt; north_america:
america bahamas belize canada costa_rica cuba dominican_republic el_salvador guadeloupe guatemala
haiti honduras jamaica martinique mexico netherlands_antilles nicaragua panama puerto_rico states
trinidad_and_tobago united_states usa; north_carolina: charlotte raleigh; north_korea: pyongyang;
north_macedonia: skopje; northern_ireland: belfast; norway: bergen oslo; oceania: australia fiji
new_zealand papua_new_guinea solomon_islands timor_leste; ohio: columbus; oklahoma: oklahoma_city
tulsa; oman: muscat; ontario: brampton hamilton mississauga ottawa toronto; oregon: portland;
pakistan: faisalabad gujranwala islamabad karachi lahore multan peshawar quetta rawalpindi;
palestinian_territory: east_jerusalem; panama: panama_city; papua_new_guinea: port_moresby;
paraguay: asuncion asunción; pennsylvania: philadelphia; peru: lima; philippines: caloocan davao
manila quezon_city; poland: bialystok białystok bydgoszcz gdansk gdańsk gdynia katowice krakow
kraków lodz lublin poznan poznań szczecin warsaw wroclaw wrocław łódź; portugal: lisbon porto;
puerto_rico: san_juan; qatar: doha; quebec: laval montreal montréal québec; reunion: saint-denis;
romania: brasov braşov bucharest cluj-napoca constanta constanţa iasi iaşi timisoara timişoara;
russia: astrakhan barnaul belgorod bratsk bryansk cheboksary chelyabinsk cherepovets chita grozny
irkutsk ivanovo izhevsk kaliningrad kalininskiy kaluga kazan kemerovo khabarovsk kirov
komsomolsk-on-amur kostroma krasnodar krasnogvargeisky krasnoyarsk kurgan kursk lipetsk magnitogorsk
makhachkala moscow murmansk naberezhnyye_chelny nizhniy_novgorod nizhny_tagil novokuznetsk
novosibirsk omsk orel orenburg orël penza perm petrozavodsk rostov-on-don saint_petersburg samara
saransk saratov smolensk sochi stavropol sterlitamak surgut taganrog tambov tolyatti tomsk tula tver
tyumen ufa ulan-ude ulyanovsk vladikavkaz vladimir vladivostok volgograd vologda volzhsky voronezh
yaroslavl yekaterinburg yoshkar-ola; rwanda: kigali; saudi_arabia: jeddah makkah riyadh; scotland:
edinburgh glasgow; senegal: dakar; serbia: belgrade nis niš; sierra_leone: freetown; slovakia:
bratislava; slovenia: ljubljana; solomon_islands: honiara; somalia: mogadishu; south_africa:
calcutta cape_town durban johannesburg pretoria soweto; south_america: argentina bolivia brazil
chile colombia ecuador guyana paraguay peru suriname uruguay venezuela; south_korea korea: busan
daegu incheon seoul; south_sudan: juba; spain: a_coruna a_coruña alicante barcelona bilbao
carabanchel eixample gijon gijón latina madrid malaga murcia málaga palma sevilla seville valencia
valladolid vigo zaragoza; sri_lanka: colombo; sudan: khartoum omdurman; suriname: paramaribo;
sweden: gothenburg malmo malmö stockholm; switzerland: basel bern geneva zurich zürich; syria:
aleppo damascus; taiwan: kaohsiung new_taipei_city taichung tainan taipei; tajikistan: dushanbe;
tanzania: dar_es_salaam dodoma; tennessee: memphis nashville new_south_memphis; texas: austin dallas
el_paso fort_worth houston san_antonio; thailand: bangkok; timor_leste: dili; togo: lome lomé;
trinidad_and_tobago: port_of_spain; tunisia: tunis; turkey: adana ankara bursa diyarbakir diyarbakır
gaziantep istanbul izmir i̇zmir; turkmenistan: ashgabat; uganda: kampala; ukraine: cherkasy
chernihiv chernivtsi darnytsya desna dnipro dniprovskyi donetsk kharkiv khmelnytskyi kiev kryvyy_rih
kyiv luhansk lviv makiyivka mykolayiv odesa poltava pravyi_bereh saltivka sevastopol simferopol sumy
vinnytsya zaporizhzhya zhytomyr; united_arab_emirates uae: abu_dhabi dubai sharjah; united_kingdom
uk britain: belfast birkenhead birmingham bradford brent brighton bristol cambridge cardiff coventry
derby edinburgh england glasgow islington kingston_upon_hull leeds leicester liverpool london
manchester milton_keynes newcastle_upon_tyne northern_ireland nottingham oxford plymouth preston
reading scotland sheffield southampton southend-on-sea stoke-on-trent swansea wales wolverhampton;
united_states usa america states: alabama alaska albuquerque arizona arkansas atlanta austin
baltimore boston boulder bronx brooklyn california charlotte chicago colorado colorado_springs
columbus connecticut dallas delaware denver detroit district_of_columbia el_paso florida fort_worth
fresno georgia hanover hawaii houston idaho illinois indiana indianapolis iowa jacksonville kansas
kansas_city kentucky las_vegas long_beach los_angeles louisiana louisville maine manhattan maryland
massachusetts memphis mesa miami michigan milwaukee minneapolis minnesota mississippi missouri
montana nashville nebraska nevada new_hampshire new_jersey new_mexico new_south_memphis new_york
new_york_city north_carolina north_dakota nyc oakland ohio oklahoma oklahoma_city omaha oregon
pennsylvania philadelphia phoenix portland queens raleigh rhode_island sacramento san_antonio
san_diego san_francisco san_jose seattle south_boston south_carolina south_dakota staten_island
tampa tennessee texas tucson tulsa utah vermont virginia virginia_beach washington west_virginia
wisconsin wyoming; uruguay: montevideo; uzbekistan: tashkent; venezuela: caracas maracaibo valencia;
vietnam: can_tho cần_thơ haiphong hanoi saigon; virginia: virginia_beach; wales: cardiff swansea;
washington: seattle; wisconsin: milwaukee; yemen: sanaa; zambia: lusaka; zimbabwe: harare
"""
