"""The numbers that guide the safety search. No verdict rests on any of them.

They were fitted by SPSA (Spall, 1992) to the nodes needed on late positions of the training games.
"""

# The price of an eye, in stones. Each stone that it needs costs one, and then:
EXPOSED = 0.45  # more for a stone beside a strong attacking string
SURE = 0.3  # less for a connection that can be made in a second way
CAPTURING = 0.35  # more for a stone that helps to capture
EYE_POINT = 0.18  # for each point of the eye after the first
FALSE_EYE = 3.2  # when its walls cannot be joined
WALL_IN_ATARI = 0.6

# From prices to the distance to life, and to a node's first numbers.
SOFTNESS = 2.0  # nats a stone: the lower, the more that other pairs of eyes help the cheapest
HOPELESS = 17.0  # the distance when no two eyes can be found
SHORT_OF_LIBERTIES = 0.5  # added to the distance with two liberties or fewer
NATS_A_STONE = 1.2  # the growth of a proof with the distance
NATS_A_LIBERTY = 1.6  # and of a capture with the liberties

# The score of a defence, in nats.
PLANNED = 1.5  # times the logarithm of the share of the plans that it serves
UNPLANNED_SHARE = 0.012  # that every move is given
SURE_SHARE = 0.33  # what a plan counts for where the move is a sure connection
NEAR_ATTACK = 0.5
EXPECTED = 1.5  # it was the answer to the pass
IN_ZONE = 0.75  # of the pass's proof
CAPTURE = 0.7
ATARI = 0.2
RESCUE = 2.5  # of a string in atari
TARGET_RESCUE = 4.0
FIGHT = 0.5  # it helps a string with two liberties, or chases the attack
SELF_ATARI = -4.0
FILLS_EYE = -1.7
LESSON_WEIGHTS = (1.5, 1.2, 0.6)  # after the same attack, in the same shape, on the same point
LEARNING_RATE = 0.16
FAILURE = -1.2  # what a lesson tends to for a move that is never the one proved; else 1

# The walk.
TEMPER = 0.65  # a move's number is multiplied by exp(TEMPER * its score's gap to the best)
UNTRIED_OWN = 2.3  # the number of an untried move, as a multiple of its node's first number
UNTRIED_OPPOSING = 1.7  # and of the first number after the pass
PASS_WEIGHT = 8.0  # until the pass is proved, it stands for all the attacks to come
EFFORT = 0.5  # the charge for each node spent below an unsolved one
MARGIN = 1.15  # how much dearer than its rival a move may grow before it is left

# Life and capture take turns.
TURN_NODES = 20  # the shortest turn
EVEN_ODDS = 300.0  # capture gets as many nodes as life when life's number is so many times its own
LEAST_CAPTURE_SHARE = 0.03
