"""Play Chapter II on virtual decks, then print its last Chronicle and the Hall of Valor."""

from random import Random

from attrition_tabletop import CHAPTERS, COMMANDERS, Campaign, Dealer, Phase, Side, Situation, service_records
from attrition_tabletop.chronicle import chronicle
from attrition_tabletop.hall_of_valor import combine

random = Random(2)
chapter = CHAPTERS[1]
campaign = Campaign(chapter.orders, solo=True)
halls = []

for war_number, key in enumerate(chapter.commanders, 1):
    dealer = Dealer.shuffled(random, campaign.next_war())
    while (war := dealer.war).outcome is None:
        if war.phase is Phase.CLASH:
            dealer.clash()
        elif war.phase is Phase.BATTLE:
            dealer.battle()
        else:
            situation = Situation.of(war)
            if war.may_challenge is Side.RED:
                should_challenge = situation.win_chance > 0.7
            else:
                should_challenge = random.random() < COMMANDERS[key].strategy(situation)
            if should_challenge:
                dealer.challenge()
            else:
                dealer.concede()
    campaign = campaign.after(war)
    halls.append(service_records(war, Side.RED))
    print(f"War {war_number}, against {COMMANDERS[key].name}: {campaign.margins()[-1]:+}")

print(f"\nA {campaign.verdict()}, worth {campaign.tokens()} token(s). The last War ended as follows:")
for entry in chronicle(war)[-4:]:
    print(" ", entry.text)

print("\nHall of Valor")
hall = combine(halls)
for card in sorted(hall, key=lambda card: -hall[card].confirmed_casualties)[:3]:
    print(f"  {card.label}: {hall[card].confirmed_casualties} confirmed casualties")
