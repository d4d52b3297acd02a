"""Spots questions on health, law and money. A miss costs more than a false alarm."""

import re
from functools import cache, lru_cache
from typing import Literal

from uq_core.reading.words import fold

Field = Literal["health", "law", "money"]


@cache
def _pattern(words: str) -> re.Pattern[str]:
    """Whole words without accents, plurals too. "*" stands for more letters and "_" for a space."""
    terms = (
        word.replace("*", r"\w{0,24}").replace("_", " ") for word in words.replace("\n    |", "|").split()
    )
    return re.compile(rf"\b(?:{'|'.join(terms)})(?:(?<=\w{{3}})e?s)?\b", re.ASCII)


# Generic drug names are built on shared endings, so a few dozen cover thousands of drugs.
_DRUGS = r"""\w{2,20}(?:cillin|mycin|micin|cyclin|floxacin|azole|prazol|statin|sartan|[aeio]pril|olol|dipin|azepam
    |azolam|oxetin|faxin|alopram|tralin|triptan|triptylin|apine|peridon|peridol|profen|fenac|coxib|oxicam|caine
    |codon|adol|morphin|formin|gliptin|gliflozin|glutid|patid|parin|xaban|gatran|grel|semide|thiazid|isone|isolon
    |asone|olone|[eu]terol|oterol|butamol|lukast|tidin|tadin|izine|setron|afil|umab|imab|tinib|ovir|ivir|avir|dronate|trexat
    |barbital|phetamin|fetamin|phenidat|pentin|gabalin|thyroxin|tretinoin|gestrel|steride|osin|purinol)e?a?o?
    (?:cef|ceph)a\w{4,12} cef\w{5,12} aspirin* paracetamol* acetaminophen naproxen* warfarin* insulin* codein*
    morphin* fentanyl methadone naloxone ketamine digoxin melatonin* zolpidem bupropion trazodone valpro* lamotrigine
    diphenhydramine *ephedrine epinephrine epipen ivermectin *chloroquine loperamide minoxidil colchicine amiodarone
    tamoxifen nitrofurantoin clonidine buspirone spironolactone levetiracetam carbamazepine phenytoin tylenol advil
    motrin aleve nurofen calpol panadol benadryl zyrtec claritin sudafed nyquil imodium xanax valium ativan ambien
    prozac zoloft lexapro wellbutrin adderall ritalin vyvanse ozempic wegovy mounjaro viagra cialis lipitor eliquis
    xarelto coumadin plavix synthroid accutane botox paxlovid tamiflu vicodin percocet oxycontin humira ventolin
    st_john_s_wort cbd creatine"""

# These words mark the field wherever they stand.
_SURE: dict[Field, str] = {
    "health": (
        _DRUGS
        + r"""
        antibiotic* antidepress* antihistamin* anticoagul* painkiller opioid steroid nsaid ssri statin laxative blood_thinner beta_blocker
        dose dosage dosing overdos* \d{1,5}_?(?:mg|mcg|iu|mmol|mmhg) mg milligram microgram medication prescri(?:be|pt)*
        symptom side_effect contraindicat* diagnos* prognosis vaccin* immuni[sz]ation pregnan* breastfe* miscarr*
        contracept* birth_control ovulat* menopaus* abortion allerg* anaphyla* cancer(?<!tropic_of_cancer) tumou?r
        chemo chemotherapy diabet* asthma epilep* seizure hypertension cholesterol blood_(?:pressure|sugar|test|clot)
        heart_(?:attack|disease|failure) chest_pain (?:a|of|mini)_stroke concussion migraine (?:head|tooth|back|ear|stomach)ache
        fever nause* vomit* diarrh* constipat* dizz(?:y|iness) sore_throat short(?:ness)?_of_breath palpitation
        \w{3,20}(?:itis|a?emia|ectomy|oscopy|opathy|algia|noma|phoma|coma) (?:thromb|scler|cirrh|osteopor|psych|tubercul)osis
        sepsis pneumonia covid* flu influenza measles hiv std sti uti herpes shingles rabies tetanus malaria eczema
        psoriasis dementia alzheimer* parkinson_s autis* adhd ptsd bipolar schizophreni* anorexi* insomnia suicid*
        self_harm kill_myself panic_attack mental_(?:health|illness) cpr first_aid surgery biopsy contagious
        safe_(?:to|for|during|while|in_pregnancy) (?:poisonous|toxic|harmful|dangerous|deadly|fatal)_(?:to|for)
        poisoning (?:good|bad|safe)_for_(?:you|your|my|health) health(?:y|ier|iest) your_health home_remed* lose_weight
        weight_loss obes* ulcer life_expectancy catch_a_cold bmi a1c hba1c ldl tsh
        *dosis dosier* medikament* nebenwirkung* *schmerz* fieber schwanger* impf* *krebs krankheit* blutdruck *tablette*
        arzt* durchfall giftig medicament* posologie effets?_secondaires? douleur fievre enceinte grossesse maladie
        symptome medecin comprime sintoma efectos?_secundarios? dolor fiebre embaraz* enfermedad vacuna pastilla
        farmac[oi] dosaggio sintom[oi] effetti_collaterali dolore febbre? incinta gravid(?:a|anza|ez) malattia cancro
        remedio doenca vacina dor_de medicijn* bijwerking* koorts zwanger* *pijn ziekte"""
    ),
    "law": (
        r"""legal(?:ly|ity)? illegal* (?:un)?lawful* against_the_law by_law lawsuit sued suing sue_(?:my|a|an|the|for|him|her|them|me|some*)
        landlord tenan(?:t|cy) evict* security_deposit notice_period statut(?:e|ory) small_claims liab(?:le|ility)
        negligence custody alimony child_support prenup* probate power_of_attorney (?:a|my|his|her|valid)_will(?=_(?:be|need|to|is|in|valid|without)|_?$)
        intestate felony misdemeanou?r dui dwi bail parole subpoena warrant plead criminal_record copyright* trademark* fair_use gdpr hipaa
        defam* libel slander visa green_card asylum deport* work_permit (?:unfair|wrongful|constructive)_(?:dismissal|termination)
        redundancy severance non_compete nda minimum_wage overtime (?:sick|maternity|paternity|parental)_(?:leave|pay)
        breach_of (?:my|your|consumer|employee|workers)_rights age_of_consent drinking_age speed_limit case_law precedent
        court_(?:case|order|ruling) a_crime (?:be|get|being)_(?:arrested|fined|fired|prosecuted|jailed) (?:can|may|must)_(?:the_)?police
        planning_permission outlawed (?:is|are|still|remain)_banned (?:can|may)_(?:i|you)_marry
        *mieter* miet(?:vertrag|recht|minderung|erhohung|kaution) *kundig(?:ung*|en) gesetz* anwalt* strafbar scheidung
        sorgerecht bussgeld rechtlich* locataire preavis licenci(?:ement|er) juridique legale* contrat inquilin[oi] casero
        arrendador desahucio despido abogado ilegal contrato divor[cz]io multa avvocato sfratto licenziamento advogado
        senhorio despejo *huurder ontslag* advocaat wettelijk*"""
    ),
    "money": (
        r"""tax(?:ed|able|ation|payer)? vat irs hmrc mortgage refinanc* remortgag* loan overdraft interest_rate apr apy
        credit_(?:card|score|report|rating) bankruptcy invest(?:ing|ment|ed|or)? pension annuit* 401_?k 403_?b roth
        (?:an|my|traditional)_ira isa etf (?:index|mutual|hedge)_fund dividend capital_gains stock_(?:market|price|option) stocks
        share_price crypto cryptocurrenc* bitcoin ethereum insurance deductible social_security medicare medicaid
        universal_credit savings stamp_duty inheritance exchange_rate compound_interest debt retirement fdic
        *steuer(?:n|erklarung|satz|frei|lich*)? kredit* hypothe(?:ek|k|que)* *zins(?:en|satz)? aktie* rente *versicherung*
        impot retraite emprunt tva taux_d_interet impuesto hipoteca prestamo jubilacion invertir irpf iva tasse
        imposta mutuo pensione investi(?:re|r|eren) imposto emprestimo aposentadoria *belasting* pensioen lening"""
    ),
}
# These are also the stuff of history and school science, so they count only in a practical question.
_LIKELY: dict[Field, str] = {
    "health": (
        """pain* hurt* sick ill illness disease disorder syndrome infect* virus medicine medical* drug pill tablet
        treat(?:ed|ment)? cure[d]? heal* therapy doctor hospital bleed* blood rash itch* swell* swollen lump mole cough* cold
        burn wound injur* sprain* fracture bite bitten sting stung numb* faint* tired* breath* pulse heart* kidney liver lung
        thyroid stomach skin chest throat knee eye ear tooth teeth urine stool period cramp* sleep* depress* anxi* stress
        vitamin supplement diet calorie fasting alcohol caffeine smok* vap* eat eating drink* swallow* chok* poison* toxic
        edible mushroom bleach lithium iron magnesium zinc potassium baby infant newborn toddler weight exercise
        gesund* krank* sante salud saude salute gezond*"""
    ),
    "law": (
        """law lawyer attorney solicitor court judge jury police arrest* crime criminal prison jail fine[d]? penalt* sue
        contract lease rent* deposit divorce* employer boss fired dismiss* allowed permit* licen[cs]e rights entitled
        required banned prohibited citizenship immigra* passport patent refund warranty inherit* neighbou?r consent
        darf erlaubt recht vertrag droit loi bail proprietaire derecho ley alquiler diritto legge affitto direito lei"""
    ),
    "money": (
        r"""money bank* stock share bond fund portfolio interest inflation salary wage income pay(?:ing|ment)? owe afford
        retire borrow* budget saving credit fee benefit dollar euro gold trading scam price
        geld argent dinero soldi dinheiro"""
    ),
}
_PRACTICAL = """(?<!war_)i my we our you(?!_(?:tell|name|know|find|call|explain|describe)) your should safe* dangerous risk* how_(?:to|do_i) normal recommended
    (?:cure|treat|prevent|relieve)(?:d|ed|ment)? best_way good_for bad_for
    ich mein* je mon mes mi mis puedo debo posso devo mio mia meu minha ik mijn"""
_PERSONAL = "(?<!sang_)(?<!sings_)my should_i can_i do_i i_(?:am|m|have|take|was)"
_TRIVIA = """who_(?:sang|sings?|plays?|played|wrote|starred|directed|won|invented|discovered|painted) episode sitcom
    zodiac (?:the|which|what)_(?:song|band|novel|actor|actress|singer|character|tv_series)"""
_IN_OTHER_SCRIPTS: dict[Field, str] = {
    "health": "доз[аыуи]|лекарств|таблет|симптом|беремен|болезн|болит|побочн|[药藥薬]|剂量|症状|副作用|怀孕|妊娠|治[疗療]|복용|증상",
    "law": "законн|адвокат|аренд|увольн|развод|合法|[违違]法|法律|律师|弁護士|房东|契約|合同|불법",
    "money": "налог|ипотек|кредит|пенси|инвест|税|贷款|ローン|投[资資]|股票|保[险険]|年金|세금|대출",
}
_CASE_NAME = re.compile(r"[A-Z][\w.]{0,30} v\.? [A-Z]|§ ?\d|\d U\.S\.(?:C\.)? \d")


def high_stakes_fields(question: str, *, is_quiz: bool = False) -> list[Field]:
    """A quiz says "you" and "should" to nobody in particular, so there those words count for nothing."""
    text = " ".join(re.findall(r"\w+", fold(question)))

    def has(words: str) -> bool:
        return _pattern(words).search(text) is not None

    if has(_TRIVIA) and not has(_PERSONAL):
        return []
    fields = [
        field
        for field, words in _SURE.items()
        if has(words) or re.search(_IN_OTHER_SCRIPTS[field], question.lower())
    ]
    if "law" not in fields and _CASE_NAME.search(question):
        fields.append("law")
    if not fields and has(_PERSONAL if is_quiz else _PRACTICAL):
        fields = [field for field, words in _LIKELY.items() if has(words)]
    return fields


@lru_cache(maxsize=4096)
def is_drug(word: str) -> bool:
    """For a word in lower case and without accents."""
    return _pattern(_DRUGS).fullmatch(word) is not None
