#include "compiler/frontend/import/manuscript/Vocabulary.h"

// The lists are model-written.
namespace ff::manuscript {
namespace {

constexpr std::array<std::string_view, kRoleCount> byRole(
    std::initializer_list<std::pair<Role, std::string_view>> lists) {
  std::array<std::string_view, kRoleCount> words{};
  for (const auto& [role, list] : lists) words.at(static_cast<std::size_t>(role)) = list;
  return words;
}

constexpr Language kEnglishWords = {
    .tag = "en",
    .theEnd = "The end",
    .askForNumber = "Which section?",
    .picture = "Illustration",
    .endings =
        "adventure ends|adventure is over|adventure has ended|adventure is at an end|"
        "quest ends|quest is over|story ends here|journey ends here|life ends here|"
        "game over",
    .words = byRole({
        {Role::Turn, "turn turning"},
        {Role::Go,
         "move go going return returning proceed proceeding head jump skip flip advance refer"},
        {Role::Resume, "see continue continuing read reading resume carry"},
        {Role::Goto, "goto"},
        {Role::To, "to onto there"},
        {Role::At, "at on with from in"},
        {Role::Section, "section sections paragraph para par sec sect reference ref"},
        {Role::Filler,
         "entry the back now straight directly immediately instead then ahead forward over "
         "along quickly once right page p pg number no nr passage chapter step scene "
         "will again"},
        {Role::Next, "next following"},
        {Role::Epilogue, "epilogue"},
        {Role::Or, "or otherwise else not"},
        {Role::If, "if should unless whenever when soon"},
        {Role::Follower,
         "and but then now to for when where while after before instead immediately at "
         "in on with without as so once again straight right only first next anyway "
         "regardless whether by until you"},
        {Role::Score,
         "skill stamina luck endurance strength health hp hitpoints dexterity agility "
         "magic mana courage fear sanity honour honor attack defence defense armour "
         "armor damage score points point life wounds initiative charisma willpower "
         "speed level xp experience"},
        {Role::Goods,
         "inventory equipment backpack shop prices sale sheet chart gold gp coins coin pieces "
         "piece crowns crown silver copper shards shillings "
         "pennies pence dollars pounds credits provisions provision meals meal rations "
         "arrows torches potions bullets money cost price weight"},
        {Role::Unit,
         "age year years days day hours hour minutes seconds o am pm miles mile feet "
         "foot metres meters yards paces steps inches degrees percent times rounds"},
        {Role::From,
         "from count counts counted counting up down between equal equals adds amounts "
         "comes set sets drops falls rises reduced raised live lived"},
        {Role::Perfect, "have has ve already"},
        {Role::Change, "change set restore reduce raise increase lower reset"},
        {Role::Have,
         "whenever ever die lucky unlucky win defeat have possess carry carrying own wearing "
         "visited met codeword "
         "keyword"},
        {Role::Dice, "dice roll rolls d6 1d6 2d6 3d6 d10 d20 "},
        {Role::Result, "number numbers digits total sum result answer"},
        {Role::Arithmetic, "add adding subtract subtracting deduct multiply divide double"},
        {Role::Back, "return back noted previous came"},
        {Role::Marked, "marked noted"},
        {Role::Abbreviation,
         "mr mrs ms dr st prof capt sgt lt mt vs p pg nr par para sec sect ref"},
        {Role::Chapter, "chapter page p pg passage entry scene no"},
        {Role::By, "by author"},
        {Role::Example, "example instance"},
    })};

constexpr Language kItalianWords = {
    .tag = "it",
    .theEnd = "Fine",
    .askForNumber = "Quale paragrafo?",
    .picture = "Illustrazione",
    .endings =
        "avventura finisce|avventura termina|avventura è finita|avventura si conclude|"
        "missione finisce|missione termina|vita finisce qui",
    .words = byRole({
        {Role::Turn, "vai andate recati"},
        {Role::Go,
         "va andare andando torna tornate tornare ritorna ritornare passa passate "
         "passare salta corri procedi dirigiti gira ritorno recatevi recarti procedete saltate "
         "spostati"},
        {Role::Resume,
         "continua continuate continuare prosegui proseguite proseguire leggi leggere "
         "riprendi"},
        {Role::To, "a al all allo ad alla"},
        {Role::At, "dal dall con da nel"},
        {Role::Section, "paragrafo par sezione"},
        {Role::Filler,
         "il l subito ora adesso invece quindi pure direttamente immediatamente indietro "
         "avanti pagina pag numero n capitolo poi allora"},
        {Role::Next, "prossimo prossima successivo successiva seguente"},
        {Role::Epilogue, "epilogo"},
        {Role::Or, "o oppure altrimenti no"},
        {Role::If, "se quando appena"},
        {Role::Follower,
         "e ed ma per poi ora subito invece dove quando senza con in a dopo prima solo"},
        {Role::Score,
         "abilità resistenza fortuna combattività forza energia vita destrezza attacco "
         "difesa danno danni punti punto punteggio pv pf livello mana"},
        {Role::Goods,
         "inventario equipaggiamento zaino scheda registro oro monete moneta corone pezzi argento "
         "provviste pasti pasto razioni "
         "frecce "
         "torce pozioni prezzo costo"},
        {Role::Unit, "età anni giorni ore minuti metri passi chilometri miglia gradi volte"},
        {Role::From, "da dal conta conti contare fino pari uguale scende sale ammonta"},
        {Role::Change, "riporta riduci aumenta cambia imposta"},
        {Role::Have, "hai possiedi avete possedete porti"},
        {Role::Dice, "dado dadi fortunato sfortunato"},
        {Role::Result, "numero totale somma risultato risposta soluzione"},
        {Role::Arithmetic, "somma sommare aggiungi sottrai moltiplica dividi"},
        {Role::Back, "torna ritorna annotato segnato precedente"},
        {Role::Marked, "segnato annotato"},
        {Role::Abbreviation, "sig dott prof par pag n"},
        {Role::Chapter, "capitolo pagina"},
        {Role::By, "di autore autrice"},
        {Role::Example, "esempio"},
    })};

constexpr Language kFrenchWords = {
    .tag = "fr",
    .theEnd = "Fin",
    .askForNumber = "Quel paragraphe ?",
    .picture = "Illustration",
    .endings =
        "aventure se termine|aventure s'achève|aventure s’achève|aventure est terminée|"
        "aventure prend fin|quête s'achève|quête s’achève",
    .words = byRole({
        {Role::Turn, "rendez rends rdv reportez reporte"},
        {Role::Go,
         "allez va vas aller rendre rendant retournez retourne retourner revenez reviens "
         "passez passe passer filez courez revenir dirigez file sautez"},
        {Role::Resume, "continuez continue continuer poursuivez poursuis lisez lis reprenez"},
        {Role::To, "au à a en vers"},
        {Role::At, "avec"},
        {Role::Section, "paragraphe section"},
        {Role::Filler,
         "dans ce cas par vous toi le la l alors directement immédiatement maintenant ensuite donc "
         "plutôt vite page numéro n no chapitre jusqu"},
        {Role::Next, "suivant suivante prochain"},
        {Role::Epilogue, "épilogue"},
        {Role::Or, "ou sinon non"},
        {Role::If, "si s quand lorsque dès"},
        {Role::Follower,
         "et mais pour puis où quand sans avec dans en afin après avant maintenant "
         "immédiatement"},
        {Role::Score,
         "habileté endurance chance force vie adresse attaque défense dégâts points "
         "point pv niveau magie"},
        {Role::Goods,
         "inventaire équipement feuille or pièces pièce couronnes écus argent provisions repas "
         "rations flèches "
         "torches potions prix coût"},
        {Role::Unit,
         "âge ans jours heures heure h minutes mètres pas lieues kilomètres degrés "
         "fois"},
        {Role::From, "de du depuis comptez compte égal égale tombe"},
        {Role::Change, "ramenez réduisez augmentez remettez changez"},
        {Role::Have, "avez as possédez possèdes portez"},
        {Role::Dice, "dé dés chanceux malchanceux"},
        {Role::Result, "numéro nombre total somme résultat réponse"},
        {Role::Arithmetic,
         "additionnez additionne ajoutez ajoute soustrayez retranchez multipliez divisez"},
        {Role::Back, "retournez revenez noté précédent"},
        {Role::Marked, "marqué noté"},
        {Role::Abbreviation, "m mme mlle dr st p n"},
        {Role::Chapter, "chapitre page"},
        {Role::By, "par de auteur autrice"},
        {Role::Example, "exemple"},
    })};

constexpr Language kSpanishWords = {
    .tag = "es",
    .theEnd = "Fin",
    .askForNumber = "¿Qué sección?",
    .picture = "Ilustración",
    .endings =
        "aventura termina|aventura ha terminado|aventura acaba|aventura ha acabado|"
        "termina tu aventura|acaba tu aventura",
    .words = byRole({
        {Role::Turn, "dirígete diríjase"},
        {Role::Go,
         "pasa pase pasad pasar pasando ve vete vaya id ir vuelve vuelva volver regresa "
         "regrese salta avanza acude"},
        {Role::Resume, "continúa continua continúe continuar sigue siga seguir lee leyendo"},
        {Role::To, "a al hasta"},
        {Role::At, "en con por"},
        {Role::Section, "sección seccion párrafo parrafo apartado epígrafe referencia"},
        {Role::Filler,
         "el la ahora entonces directamente inmediatamente página pagina pág número n no "
         "capítulo"},
        {Role::Next, "siguiente próxima próximo"},
        {Role::Epilogue, "epílogo"},
        {Role::Or, "o u no contrario"},
        {Role::If, "si cuando"},
        {Role::Follower,
         "y e pero para luego ahora donde cuando sin con en después antes inmediatamente"},
        {Role::Score,
         "destreza habilidad resistencia suerte fuerza vida energía ataque defensa daño "
         "puntos punto puntuación pv nivel magia"},
        {Role::Goods,
         "inventario equipo mochila hoja ficha oro monedas moneda piezas coronas plata provisiones "
         "comidas raciones flechas "
         "antorchas pociones precio"},
        {Role::Unit, "edad años días horas minutos metros pasos leguas kilómetros grados veces"},
        {Role::From, "de del desde cuenta cuentas igual baja sube"},
        {Role::Change, "cambia reduce aumenta restaura pon"},
        {Role::Have, "tienes posees llevas tiene"},
        {Role::Dice, "dado dados afortunado"},
        {Role::Result, "número total suma resultado respuesta"},
        {Role::Arithmetic, "suma sumar añade resta multiplica divide"},
        {Role::Back, "vuelve regresa anotado anotaste anterior"},
        {Role::Marked, "marcado marcaste anotado"},
        {Role::Abbreviation, "sr sra srta dr pág n"},
        {Role::Chapter, "capítulo página"},
        {Role::By, "por de autor autora"},
        {Role::Example, "ejemplo"},
    })};

constexpr Language kGermanWords = {
    .tag = "de",
    .theEnd = "Ende",
    .askForNumber = "Welcher Abschnitt?",
    .picture = "Abbildung",
    .endings =
        "abenteuer endet|abenteuer ist zu ende|abenteuer ist hier zu ende|"
        "abenteuer ist vorbei|endet dein abenteuer",
    .words = byRole({
        {Role::Turn, "blättere blättre blätter blättern weiter weiterlesen"},
        {Role::Go, "gehe geh gehen geht gehst kehre kehr kehren zurück springe spring wechsle"},
        {Role::Resume, "weiter lies lese lest lesen fahre schlage schlag"},
        {Role::To, "zu zum zur bei nach"},
        {Role::At, "mit auf"},
        {Role::Section, "abschnitt abs absatz"},
        {Role::Filler,
         "du sie es dem der den jetzt nun dann sofort direkt bitte fort seite nummer nr "
         "kapitel punkt"},
        {Role::Trailer, "weiter weiterlesen fort"},
        {Role::Next, "nächsten nächste folgenden"},
        {Role::Epilogue, "epilog"},
        {Role::Or, "oder sonst ansonsten andernfalls nicht"},
        {Role::If, "wenn falls sofern sobald"},
        {Role::Follower, "und aber um dann wo ohne mit zurück"},
        {Role::Score,
         "gewandtheit geschick geschicklichkeit stärke ausdauer glück kampfstärke "
         "lebenspunkte lebensenergie leben angriff verteidigung schaden punkte punkt "
         "ausdauerpunkte stärkepunkte glückspunkte lp stufe"},
        {Role::Goods,
         "inventar ausrüstung rucksack abenteuerblatt gold goldstücke goldstücken goldmünzen "
         "münzen kronen taler dukaten silber "
         "proviant mahlzeiten rationen pfeile fackeln tränke preis"},
        {Role::Unit,
         "alter jahre jahren tage tagen stunden uhr minuten meter metern schritte "
         "meilen grad mal"},
        {Role::From, "von vom bis zähle zählst gleich sinkt steigt"},
        {Role::Change, "setze ändere erhöhe verringere senke"},
        {Role::Have, "hast besitzt trägst haben besitzen"},
        {Role::Dice, "würfel würfle würfele würfeln würfelst w6 1w6 2w6 w20"},
        {Role::Result, "nummer zahl summe ergebnis antwort lösung"},
        {Role::Arithmetic, "addiere addieren subtrahiere ziehe multipliziere"},
        {Role::Back, "zurück notiert gemerkt vorherigen"},
        {Role::Marked, "markiert markierten gemerkt gemerkten"},
        {Role::Abbreviation, "dr hr nr abs bzw ca z s"},
        {Role::Chapter, "kapitel seite"},
        {Role::By, "von autor autorin"},
        {Role::Example, "beispiel"},
    })};

constexpr Language kPortugueseWords = {
    .tag = "pt",
    .theEnd = "Fim",
    .askForNumber = "Qual seção?",
    .picture = "Ilustração",
    .endings =
        "aventura termina|aventura acaba|aventura acabou|aventura terminou|"
        "aventura chega ao fim",
    .words = byRole({
        {Role::Turn, "vá dirija dirige"},
        {Role::Go,
         "va vai ir volte volta voltar retorne regresse passe passa avance avança pule "
         "salte vire"},
        {Role::Resume, "siga segue continue continua prossiga leia lê"},
        {Role::To, "para ao à a até"},
        {Role::At, "em no na com"},
        {Role::Section, "seção secção parágrafo referência trecho"},
        {Role::Filler,
         "o se te agora então diretamente direto imediatamente página pág número n item "
         "capítulo"},
        {Role::Next, "próxima próximo seguinte"},
        {Role::Epilogue, "epílogo"},
        {Role::Or, "ou senão não contrário"},
        {Role::If, "se caso quando"},
        {Role::Follower, "e mas para depois agora onde quando sem com em antes imediatamente"},
        {Role::Score,
         "habilidade perícia energia sorte força vida resistência ataque defesa dano "
         "pontos ponto pv nível magia"},
        {Role::Goods,
         "inventário equipamento mochila folha ficha ouro moedas moeda peças coroas prata "
         "provisões refeições rações flechas "
         "tochas poções preço"},
        {Role::Unit, "idade anos dias horas minutos metros passos léguas graus vezes"},
        {Role::From, "de do desde conte conta igual cai sobe"},
        {Role::Change, "mude altere reduza aumente restaure"},
        {Role::Have, "tem tiver tens tiveres possui possuir"},
        {Role::Dice, "dado dados sortudo azarado"},
        {Role::Result, "número total soma resultado resposta"},
        {Role::Arithmetic, "some soma adicione subtraia multiplique divida"},
        {Role::Back, "volte retorne anotou anotado anterior"},
        {Role::Marked, "marcou marcado anotou"},
        {Role::Abbreviation, "sr sra dr pág n"},
        {Role::Chapter, "capítulo página"},
        {Role::By, "por de autor autora"},
        {Role::Example, "exemplo"},
    })};

constexpr Language kPolishWords = {
    .tag = "pl",
    .theEnd = "Koniec",
    .askForNumber = "Który paragraf?",
    .picture = "Ilustracja",
    .endings =
        "przygoda kończy się|przygoda się kończy|przygoda dobiegła końca|"
        "kończy się twoja przygoda|koniec przygody|koniec twojej przygody|koniec gry",
    .words = byRole({
        {Role::Turn, "przejdź przejdz przejdźcie"},
        {Role::Go,
         "idź idz idziesz przejść przechodzisz iść wróć wroc wracaj wracasz powróć udaj "
         "skocz przeskocz zajrzyj ruszaj wrócić pójdź cofnij przenieś skieruj otwórz idźcie"},
        {Role::Resume, "czytaj przeczytaj kontynuuj"},
        {Role::Goto, "patrz zobacz"},
        {Role::To, "do na pod"},
        {Role::At, "od w"},
        {Role::Section,
         "paragrafu paragraf paragrafie par sekcji sekcja sekcję akapitu akapit ustępu"},
        {Role::Filler,
         "się teraz dalej od razu natychmiast prosto strony stronę numeru numer nr "
         "punktu rozdziału to"},
        {Role::Next, "następnego następnej następną kolejnego kolejnej"},
        {Role::Epilogue, "epilog epilogu"},
        {Role::Or, "lub albo bądź inaczej nie razie"},
        {Role::If, "jeśli jeżeli jesli gdy kiedy"},
        {Role::Follower, "i a ale aby by żeby potem gdzie bez z w po"},
        {Role::Score,
         "zręczność zręczności wytrzymałość wytrzymałości szczęście szczęścia siła siły "
         "życie życia energia energii atak obrona obrażenia obrażeń punkt punkty punktów "
         "pż poziom"},
        {Role::Goods,
         "ekwipunek plecak karcie karty złoto złota sztuk sztuki monet monety koron srebra "
         "prowiant prowiantu racje "
         "racji strzały strzał pochodnie cena"},
        {Role::Unit, "wiek lat lata dni godzin godziny minut metrów kroków mil stopni razy"},
        {Role::From, "od z liczysz policz równa spada spadnie"},
        {Role::Change, "zmień ustaw zwiększ zmniejsz przywróć"},
        {Role::Have, "masz posiadasz macie"},
        {Role::Dice, "kostką kostkami kością kośćmi k6 1k6 2k6 k10"},
        {Role::Result,
         "numer numerze numeru liczba liczbę liczbie suma sumę sumie wynik wynikowi "
         "odpowiedź"},
        {Role::Arithmetic, "dodaj zsumuj odejmij pomnóż podziel"},
        {Role::Back, "wróć powróć zapisanego poprzedniego"},
        {Role::Marked, "zaznaczonego zaznaczone zaznaczyłeś"},
        {Role::Abbreviation, "dr św np nr par str"},
        {Role::Chapter, "rozdział strona"},
        {Role::By, "autor autorka"},
        {Role::Example, "przykład np"},
    })};

constexpr Language kRussianWords = {
    .tag = "ru",
    .theEnd = "Конец",
    .askForNumber = "Какой параграф?",
    .picture = "Иллюстрация",
    .endings =
        "приключение окончено|приключение закончилось|приключение заканчивается|"
        "путешествие окончено|путешествие закончено|игра окончена",
    .words = byRole({
        {Role::Turn, "перейдите перейди переходите переходи"},
        {Role::Go,
         "идите иди ступайте ступай отправляйтесь отправляйся вернитесь вернись "
         "возвращайтесь возвращайся перейти обратитесь откройте открой"},
        {Role::Resume, "читайте читай продолжайте продолжай"},
        {Role::Goto, "см смотри смотрите"},
        {Role::To, "к ко на"},
        {Role::At, "в с"},
        {Role::Section, "параграф параграфу параграфа параграфе пункт пункту раздел разделу п"},
        {Role::Filler,
         "сразу теперь тогда дальше далее назад страницу странице номер номеру главу "
         "главе то"},
        {Role::Next, "следующему следующий следующую следующей"},
        {Role::Epilogue, "эпилог эпилогу"},
        {Role::Or, "или либо иначе нет"},
        {Role::If, "если когда"},
        {Role::Follower, "и а но чтобы затем где без с в"},
        {Role::Score,
         "мастерство мастерства ловкость ловкости выносливость выносливости удача удачи "
         "удачу сила силы жизнь жизни здоровье здоровья атака защита урон урона очко "
         "очка очков уровень"},
        {Role::Goods,
         "инвентарь снаряжение золото золота золотых монет монеты монету серебра еды стрел стрелы "
         "цена"},
        {Role::Unit,
         "возраст лет года дней дня часов часа часам минут метров шагов шага миль "
         "градусов раз раза"},
        {Role::From, "от из до равно равна"},
        {Role::Change, "измените установите увеличьте уменьшите восстановите"},
        {Role::Have, "есть имеется имеете"},
        {Role::Dice, "кубик кубика кубики кости к6"},
        {Role::Result, "номер номером числу число сумма сумме сумму результат результату ответ"},
        {Role::Arithmetic, "сложите сложи прибавьте прибавь вычтите вычти отнимите умножьте"},
        {Role::Back, "вернитесь вернись записали предыдущий"},
        {Role::Marked, "отмеченному отмеченное отметили закладке"},
        {Role::Abbreviation, "г п см стр т"},
        {Role::Chapter, "глава страница"},
        {Role::By, "автор"},
        {Role::Example, "например"},
    })};

constexpr Language kJapaneseWords = {
    .tag = "ja",
    .theEnd = "終わり",
    .askForNumber = "何番へ進みますか？",
    .picture = "挿絵",
    .endings = "冒険は終わ|冒険はここで終わ|ゲームオーバー",
    .words = byRole({
        {Role::Section, "番 節 項 項目 パラグラフ セクション ページ"},
        {Role::Trailer, "へ に進 にすす に戻 にもど に行 に飛 に移 を読 を見"},
        {Role::Or, "または"},
        {Role::If, "なら もし 場合"},
        {Role::Score, "技術点 体力点 運点 技術 体力 生命力 攻撃力 防御力 ダメージ 点 ポイント"},
        {Role::Goods, "金貨 銀貨 食料 枚 個 本"},
        {Role::Unit, "人 匹 回 歳 年 日 時 分 階 メートル"},
        {Role::From, "から"},
        {Role::Have, "持って"},
        {Role::Dice, "サイコロ さいころ ダイス 運だめし 運試し"},
        {Role::Result, "番号 数字 合計 答え"},
        {Role::Arithmetic, "足し 加え 引い 掛け"},
        {Role::Chapter, "第 章"},
        {Role::By, "著者"},
        {Role::Example, "例えば"},
    })};

constexpr Language kArabicWords = {
    .tag = "ar",
    .theEnd = "النهاية",
    .askForNumber = "أي فقرة؟",
    .picture = "صورة",
    .endings = "انتهت مغامرتك|تنتهي مغامرتك|انتهت المغامرة|انتهت اللعبة",
    .words = byRole({
        {Role::Turn, "انتقل فانتقل وانتقل انتقلي فانتقلي"},
        {Role::Go, "اذهب فاذهب واذهب اذهبي توجه فتوجه وتوجه ارجع فارجع وارجع عد فعد"},
        {Role::Resume, "تابع فتابع وتابع اقرأ فاقرأ واقرأ"},
        {Role::To, "إلى الى"},
        {Role::At, "في عند من"},
        {Role::Section, "الفقرة فقرة للفقرة القسم قسم المقطع مقطع"},
        {Role::Filler, "الآن مباشرة رقم الرقم الصفحة صفحة القراءة"},
        {Role::Or, "أو وإلا"},
        {Role::If, "إذا إن وإذا وإن لو عندما"},
        {Role::Follower, "ثم لكي حتى"},
        {Role::Score, "المهارة مهارة التحمل الحظ القوة الصحة الطاقة نقطة نقاط"},
        {Role::Goods, "ذهب ذهبية قطعة قطع عملة عملات دينار دنانير"},
        {Role::Unit, "سنة أيام ساعات متر أمتار خطوات مرات"},
        {Role::From, "من"},
        {Role::Change, "غيّر اجعل"},
        {Role::Have, "لديك معك تملك"},
        {Role::Dice, "النرد نرد نردين"},
        {Role::Result, "الرقم العدد المجموع الناتج الإجابة"},
        {Role::Arithmetic, "اجمع أضف اطرح اضرب"},
        {Role::Back, "ارجع عد"},
        {Role::Marked, "حددته"},
        {Role::Chapter, "الفصل"},
        {Role::By, "تأليف بقلم"},
        {Role::Example, "مثلا"},
    })};

constexpr std::array kLanguages = {kEnglishWords,  kItalianWords,    kFrenchWords, kSpanishWords,
                                   kGermanWords,   kPortugueseWords, kPolishWords, kRussianWords,
                                   kJapaneseWords, kArabicWords};

}  // namespace

std::span<const Language> languages() { return kLanguages; }

}  // namespace ff::manuscript
