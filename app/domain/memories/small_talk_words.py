"""What English small talk is made of. Phrases are in the notation of `phrasebook`."""

CLASSES = {
    "GOOD": """good great nice cool fine neat wonderful awesome amazing excellent fantastic terrific
        perfect lovely brilliant super fabulous marvelous incredible impressive interesting
        fascinating exciting fun funny hilarious sweet cute beautiful helpful useful handy clever
        smart wild crazy ok alright fair reasonable splendid superb outstanding remarkable
        pleasant enjoyable delightful encouraging understandable tremendous lucky fortunate""",
    "BAD": """bad terrible awful horrible sad scary weird strange odd rough tough unfortunate
        ridiculous unbelievable surprising annoying frustrating insane shocking unusual
        disgusting gross dreadful tragic frightening depressing disappointing silly bizarre""",
    "TRUE": "true right correct",
    "VERY": """very so really pretty quite too just real super totally absolutely certainly
        definitely kind_of sort_of all probably actually always exactly awfully truly sure rather
        a_bit a_little""",
    "THAT": "that it this",
    "IS": """is was sounds sounded seems looks would_be will_be must_be should_be could_be might_be
        has_been must_have_been would_have_been is_going_to_be has_got_to_be""",
    "THING": """idea point question one thing deal news stuff job work call plan catch choice answer
        story thought advice suggestion way""",
    "MUCH": "so_much very_much so_very_much a_lot a_bunch a_million a_ton much kindly",
    "TALKING": "talking chatting speaking visiting to_talk to_chat to_speak",
    "MEETING": "to_meet meeting to_see seeing to_hear_from hearing_from",
    "WITH": "to_you with_you to_you_too with_you_too",
    "DAY": """day night evening morning afternoon weekend week one time trip holiday
        rest_of_your_day rest_of_the_day""",
    "SOON": "later soon tomorrow around again next_time then again_soon again_sometime",
    "FRIEND": """there all everyone everybody guys folks man dude buddy mate friend my_friend sir
        maam""",
    "HELP": """help helping helping_me the_help your_help all_your_help all_the_help your_time
        calling the_call asking sharing sharing_that listening that this everything the_info
        the_information the_update the_tip the_tips the_advice the_chat letting_me_know telling_me
        your_patience understanding the_heads_up reaching_out explaining clarifying waiting talking
        chatting your_support the_support the_kind_words your_kind_words the_reminder checking""",
    "MORE": """anything anything_else something_else more_help further_help any_help help questions
        any_questions any_other_questions more_questions any_more_questions further_questions
        any_further_questions other_questions further_assistance more_details more_information""",
    "WHO": "i you we they he she it that there",
    "AUX": "am is are was were do does did have has had will would can could should might",
    "THINK": "think guess suppose believe imagine hope reckon bet",
}

SOCIAL = """

oh|ah|aha|ooh|aw|huh|hm|mm|eh|wow|whoa|gee|gosh|golly|jeez|goodness|boy|man|dude|oops|ouch|ugh|yay;
phew|yikes|damn|dang|darn|shoot|heck|geez|whew|woo|hooray|woohoo|whoops|yuck|ew|yum|meh|oof|bummer;
haha|🙂|omg|wtf|smh|brb|bro|bruh;
well|so|and|but|or|anyway|anyways|anyhow|now|then|actually|because; oh my|dear|no|god|lord|brother;
my goodness|gosh|god|word|lord|my; good grief|heavens|lord|gracious; goodness gracious|me;
holy cow|moly|crap|smokes; dear me; thank god|goodness|heavens; you know|see; i mean;
let me|us see|think|check; hold|hang on; wait;
just|wait|give_me|hang_on|hold_on a second|moment|minute|sec; one moment|second|sec; be right back;
i am back; by the way; you know what i_mean?; guess what;
hi|hello|hey|howdy|hiya|yo|greetings|welcome again? FRIEND?; welcome back; long time no see;
good morning|afternoon|evening|night|day FRIEND?; morning|evening|night ,; night night;
what is up|new; how are you doing? today|tonight|this_evening|this_morning?; how you doing;
how do you do; how is it_going|everything|life|your_day|your_day_going|things; how are things;
how have you been; how was your day|weekend; how|what about you|yourself|that; and you|yourself;
you ,; are you there; hope you are doing? well|good|ok; i hope you are doing? well|good|ok;
what is going on; bye|goodbye|goodnight|farewell|cheers|ciao|later|adios|peace FRIEND?;
bye for now; so long; you too; i_will|we_will? see|catch you SOON?;
i_will|we_will? talk|speak|chat WITH? SOON; until next time; you? take care of_yourself?;
take it easy; stay safe; sleep well; sweet dreams; all the best;
i_hope_you|hope_you|you? have a VERY? GOOD DAY; enjoy; enjoy your|the DAY; have fun; keep in touch;
good|best_of luck to_you|with_that|with_it|with_everything?; same to you; likewise; best wishes;
i? have|have_got|got|need to go|run; i_had|i_would|i? better go|let_you_go|get_going;
i will let you go; i THINK? we have? covered it|everything; THAT about? covers it;
THAT? IS? VERY? GOOD|a_pleasure TALKING WITH?; i|we? have? VERY? enjoyed TALKING WITH?;
i|we? have? VERY? enjoyed it|this|that|the_conversation|our_conversation|our_chat|the_chat;
THAT? IS? VERY? GOOD|glad|pleased|a_pleasure MEETING you too|again?; sir|maam;
thanks|thank_you|many_thanks MUCH? FRIEND|again|too|anyway|though?; congratulations|congrats|bravo;
thanks|thank_you MUCH? again? for HELP; i|we? VERY|do? appreciate it|that|you|HELP;
much appreciated; you are VERY|most? welcome|kind; no problem|worries|prob|trouble at_all?;
my pleasure; anytime; any time; do not mention|worry it|about_it|about_that?; not a problem;
well done|said; way to go;
i_am? VERY? VERY? sorry about_that|to_hear_that|to_hear_it|for_that|for_your_loss?; my bad|mistake;
i_apologize|my_apologies|apologies|sorry|i_am_sorry for the|any confusion|delay|trouble|mistake;
i apologize; my? apologies; excuse|pardon|forgive me; pardon; i beg your pardon; never mind;
bless you; what; say that? again; come again; what was|is that; what did you say; what do you mean;
how come|so; really ,; seriously; no kidding; you are kidding|joking me?;
are you kidding|serious|sure me?; is that right|so|true|a_fact;
is not that|it GOOD|BAD|something|the_truth; just kidding;
AUX not? you|they|it|he|she|that|there|we not? really? ,; you|they|it|he|she AUX not? really ,;
how VERY? GOOD|BAD; what a|an GOOD|BAD? shame|pity|surprise|coincidence|relief|mess|THING;
i_am|i_would_be? VERY? glad|happy to help|assist|hear|be_of_help it|that|you? with_that?;
i_am? VERY? glad; take your time; let me know how it goes; to be honest; honestly; see there;
for goodness|heavens|gods sake|sakes; bless your|his|her|their heart; i will be darned|damned;
i_am? VERY? glad i|it|that|you could_help|helped|helps|worked|like_it|asked|called;
i? hope THAT helps|helped|was_helpful|is_helpful|makes_sense; i am always? here to_help;
please|just? feel_free_to|do_not_hesitate_to? let_me_know|ask|reach_out;
i_am_here? if you need|have|want|would_like MORE; if there is MORE; you? keep me posted;
is there MORE; anything else; i can help|assist|do you? with|for_you? today?;
how|what|what_else can|may i help|assist|do you|for_you? with? today?; would you like MORE;
good|lucky for? you; poor you|thing; keep it_up|up_the_good_work; you got this; hang in there;
i|we? VERY|do? appreciate|appreciated TALKING|the_conversation ,? WITH?;
TALKING ,? WITH ,;
i|we? THINK? that will|should|would|ought_to|might do|cover it; see ,; thank you for it;
i|we? THINK? we have? VERY|about|pretty_much? covered|exhausted|solved it|that|the_topic;
i|we? THINK? we have? talked|gone long_enough|enough; i? enjoyed it|TALKING too|as_well|MUCH;
THAT? IS? VERY? GOOD TALKING , WITH; maybe? we will talk|speak|meet|do_it again sometime?;
i? hope to talk|speak|hear WITH|from_you SOON?; you? have a GOOD rest; happy holidays;
good deal|show|for_them|for_him|for_her; my oh my; oh wow; for crying out loud;
how do you like that; what do you know; imagine|fancy that; go figure; you are telling me;
i will be ,; i declare; that beats all; is not that|it VERY GOOD|BAD; that is a? GOOD one;
very faint; still? whispering
"""

ANSWERS = """

yes|no|ok|alright|sure|right|true|correct|exactly|absolutely|definitely|certainly|totally|indeed|👍;
maybe|perhaps|probably|possibly|never|always|sometimes|nothing|none|please|agreed|noted|understood;
gotcha|roger|deal|done|whatever|same|obviously|apparently|hopefully|amen|precisely|both|neither;
mm hm; all right; yes|no sir|maam; of course not?; for sure|real; by all means;
no way|doubt|idea|clue; not really|yet|at_all|exactly|quite|always|much|now|sure|necessarily|me;
absolutely|definitely|certainly|probably|maybe not|so; nothing much; why not; fair enough;
go ahead|on; go for it; please? do it|that; please do not?; let us do_it|do_that|go; will do;
you bet; you got it; i? got it|you; roger|copy that; i see; i see what you mean|are_saying;
i hear you; there you go|are; me too|neither|either; same here; so|neither|nor AUX i|we;
i|we AUX too|not_either|as_well ,; i|we|it|they|he|she|you|that|there VERY? AUX not? ,;
i|we? VERY|do|would|completely? agree with_you|with_that?;
i? VERY? do not know|think_so|care|mind|remember|understand|get_it|believe_so about_that|either?;
i VERY|do? know|understand it|that|what_you_mean|how_you_feel|the_feeling|how_that_is?;
i get it|that; i_am? VERY? not VERY? sure|certain about_that|about_it|either?; i am sure;
i have no idea|clue; i would|can|will? THINK so|not?; THINK so|not; i doubt it|that; who knows;
we will see; it? depends;
i? can|could not? imagine|believe|understand|say|tell|wait|relate it|that?; hard to say; i wonder;
i can see that|why; sure thing; THAT explains it; you can say that again; you do not say;
no wonder; i did not know|realize that; i? could not agree more; kind|sort of; more or less;
tell me about it; THAT? VERY? makes sense; THAT works|helps|figures|sucks|stinks|happens for_me?;
works for me; VERY? VERY? GOOD|BAD; VERY TRUE; not VERY? bad; GOOD enough;
GOOD to know|hear it|that?;
THAT VERY? IS VERY? VERY? GOOD|BAD|TRUE too|though|to_me|to_know|to_hear|of_you|with_me?;
sounds|looks|seems VERY? GOOD|BAD|TRUE|about_right to_me?; THAT IS not VERY? bad|good;
THAT? IS? VERY? a|an? VERY? GOOD THING; THAT IS a|such_a shame|pity|relief|bummer|thought;
THAT? sounds like fun|it|a_plan|a_lot_of_fun|a_good_idea|a_great_idea; you are VERY? TRUE;
that is it|all|about_it|for_sure|the_truth|something|what_i_thought|what_i_mean|the_thing;
i? VERY? love|like it|that|this too? ,; i_am? doing? VERY? good|fine|great|ok|alright;
i_am? doing VERY? well; i am VERY? well; no thanks|thank_you; i THINK? you are TRUE;
i THINK that is it|all|about_it|TRUE; THAT? IS? VERY? too bad; IS VERY? GOOD|BAD|TRUE;
THAT IS VERY? hard to_believe|to_say; i will bet; i would too; i do not blame you;
i have heard that|of_it|of_that; THAT IS what it is; you never know;
THAT IS VERY? the way it is|goes; i THINK THAT IS VERY? GOOD|BAD; you VERY? have a point;
i would love|like to; i wish; i know it; that is what i think|figured|heard|said;
THAT? VERY? does|did sound VERY? GOOD|BAD; i never knew that
"""

# These need a pause after them, or "i am" and "ok" would add up to any state of health.
UNFINISHED = """
WHO just|really? ,; i|you|we|they|it|that|there AUX not? just|really|like|a|the? ,;
the|a|if|like|just|my|in|of|to|as|this|when|though ,; if|when|like WHO ,;
i do_not? think|guess|mean|thought WHO? AUX? ,; or something|whatever;
and stuff|everything|all_that
"""

SPELLINGS = """
, uh um er erm uhm umm uhh laughter lipsmack throat_clearing child_talking;
yes uhhuh yeah yep yup yea yah yeh aye yess yessir; no nope nah naw;
ok okay k kk okey okie dokie dokey doke oki o.k okk okeydoke;
alright alrighty allright righty righto; hm hmm hum hmmm; mm mmm; mm_hm mhm mmhm mmhmm mhmm;
haha ha hah heh lol lmao lmfao rofl xd hee lolz; aw aww awe;
thanks thx thanx thnx tks ty tysm tyvm thankyou; please pls plz; sorry sry soz; you u ya; are r;
to_be_honest tbh; no_problem np; you_are_welcome yw; i_do_not_know idk; do_not_know dunno;
i_know ikr; never_mind nvm nevermind; talk_to_you_later ttyl; see_you cya; got_to_go gtg g2g;
good_night gn nite; good_morning gm; by_the_way btw; just_kidding jk; of_course ofc; for_real fr;
what_is_up sup wassup; how_about_you hbu wbu; let_me_know lmk; looks_good lgtm; sounds_good sgtm;
bye byebye buhbye; because cause cuz; maam ma'am; i_am im; i_have ive; i_will i'll; i_would i'd;
we_will we'll; we_are we're; we_have we've; it_is its; it_will itll; it_would itd; that_is thats;
that_will thatll; that_would thatd; there_is theres; you_are youre ur; you_have youve;
you_will youll; you_would youd; they_are theyre; he_is hes; she_is shes; what_is whats;
how_is hows; let_us lets; do_not dont; does_not doesnt; did_not didnt; is_not isnt; are_not arent;
was_not wasnt; were_not werent; have_not havent; has_not hasnt; can_not cant cannot;
could_not couldnt; will_not wont; would_not wouldnt; should_not shouldnt; kind_of kinda;
sort_of sorta; got_to gotta; going_to gonna; apologize apologise; realize realise; very ery
"""

MARKS = """
laugh(?:s|ing|ter)? chuckles? giggles? sighs? cough(?:s|ing)? noises? breath(?:ing)? lipsmack
inaudible unintelligible crosstalk silence pause static music applause smiles? nods? shrugs?
throat.clearing clears.throat sniff(?:s|ing)? vocalized-noise blank_audio
(?:very.)?faint whisper(?:s|ing)? mumbl(?:es|ing) clicking beep (?:child|baby).(?:talking|crying)
"""

ANSWERING_EMOJI = frozenset("👍👎👌✅❌✔✓✖💯🙅🙆🤷")

LEAD_INS = "so and but or well ok okay oh hey hi hello also now then anyway um uh please btw lol"
_AUX = r"(?:am|is|are|was|were|does|did|has|had|can|could|will|would|shall|should|may)(?:n?'?t)?"
QUESTION_OPENINGS = rf"""
    (?:{_AUX}|won'?t|r) \s (?:i|you|u|we|they|he|she|it|there|that|this|these|those|your|any\w*)
    | (?:is|are|does|can|should|will|would) \s (?:the|my|our|his|her|their)
    | (?:do|have)(?:n'?t)? \s (?:i|you|u|we|they) | do \s your \s \w+ \s (?:like|have|know|live)
    | (?:what|who|where|when|why|how) (?:'?s|'[dr]e?|\s(?:{_AUX}|do|don'?t|have|about|else))
    | how \s (?:many|much|long|old|often|far|come|big|soon) | which \s (?!is|was|means|makes)\w+
    | (?:what|whose) \s (?!(?:an?|i|we|you|he|she|they|it)\b)\w+ | who \s (?!knew)\w+
    | (?:tell|remind) \s me | (?:want|need|like)\sme\sto | any \s (?:ideas?|plans|thoughts|chance)
    | wanna | hbu | wbu | and \s you \W*+ \Z
"""
