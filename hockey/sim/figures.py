"""Every physical figure, in feet and seconds. docs/physics.md says which are sourced and which are assumed."""

TICK_RATE = 60
DT = 1 / TICK_RATE
GRAVITY = 32.2

# Skating
SKATER_RADIUS = 1.3  # shoulders: what other skaters and the boards meet
TOP_SPEED = 32.0
ACCELERATION = 21.0  # from rest
FADE_SPEED = 48.0  # where the push would fade to nothing
GRIP = 42.0  # ft/s² for turning and stopping
GLIDE_DRAG = 0.35  # share of speed lost per second with no input
CARRY_SPEED = 0.94  # share of top speed left with the puck
BACKWARD = 0.68  # share of top speed and of the push left when skating backward or sideways
PIVOT_TIME = 0.45  # to turn the body right around
REACTION = 0.2

# A burst, and the breath that it costs
BURST_SPEED = 1.2  # times top speed
BURST_PUSH = 1.9
BURST_TIME = 1.0  # on a full breath
BREATH_TIME = 5.0  # to get all of it back

# A body check: a lunge that has to land
LUNGE_SPEED = 8.0  # added at its start
LUNGE_TIME = 0.25
LUNGE_BREATH = 0.3
LUNGE_GRIP = 0.5
HIT_SPEED = 12.0  # the bodies must meet at least this fast
HIT_RECOVERY = 0.8  # off balance, for a carrier who is hit...
BUMP_RECOVERY = 0.25  # ...for the checker then, and for a skater who is hit without the puck...
MISS_RECOVERY = 1.0  # ...and for a checker who has not hit the carrier

# What the puck meets of a skater. One who kneels is wide, low, slow, and has no stick.
LEGS_RADIUS = 0.6
SKATER_HEIGHT = 5.5
BLOCK_RADIUS = 2.0
BLOCK_HEIGHT = 1.3
KNEEL_TIME = 0.15
RISE_TIME = 0.4
KNEEL_GRIP = 0.3  # share of grip left, also while off balance

# Sticks
STICK_HEIGHT = 0.5  # a higher puck passes over an opponent's blade...
GLOVE_DOWN_HEIGHT = 1.2  # ...but whoever expects a pass can bring it down from this high
CARRY_DISTANCE = 2.2
HANDS_SPEED = 26.0  # at which the stick moves the puck about the body
REACH = 3.2
REACH_BEHIND = 0.6  # share of it left behind the back
REACH_TIME = 0.3  # to get the stick out to a puck, once seen
STICK_BLOCK_RADIUS = 0.75  # a shot is too quick to reach for, but may hit a stick that is there
TIED_UP = (4.0, 6.0)  # feet from an opponent at which a receiver has none of their reach, and all of it
CONTROL_SPEED = 85.0  # a faster puck bounces off
RELEASE_TIME = 0.3  # whoever lets the puck go cannot touch it for this long
POKE_REACH = 5.5
BLADE = 0.9  # a carried puck this near an opponent's blade comes loose...
SHIELD = 0.9  # ...unless the carrier's center is this near the line of the stick...
SHIELD_SPEED = 8.0  # ...and they are skating: a stick gets around one who stands
POKE_ERROR = 0.45  # standard deviation of where the blade lands on a puck at rest...
POKE_SPREAD = 0.05  # ...plus this for each ft/s at which it goes by
POKE_RECOVERY = 0.6  # off balance
KNOCK_SPEED = 14.0  # of a puck knocked off a stick

# A deke: the puck is shown on one side, pulled across to the other, and held there
DEKE_FAKE = 0.13  # seconds
DEKE_TIME = 0.7
DEKE_REST = 0.3  # until the next
DEKE_SHOWN = 2.0  # feet to the side
DEKE_WIDE = 3.0
DEKE_AHEAD = 1.4

# The puck
PUCK_RADIUS = 0.125
PUCK_FRICTION = 0.07 * GRAVITY  # ft/s²
HIGHEST = 16.0  # it rises no further, as if into netting: a steep shot would be gone for six seconds
ICE_BOUNCE = 0.2
BOARD_BOUNCE = 0.45
POST_BOUNCE = 0.6
MESH_BOUNCE = 0.05
BODY_BOUNCE = 0.2
BODY_DRAG = 0.4  # share of the glancing speed that a body leaves
DROP_HEIGHT = 3.0  # at a face-off...
DROP_WAIT = (0.3, 0.9)  # ...after this many seconds
SWIPE_BELOW = 0.8  # a swipe at a higher puck is too early

# Passes
PASS_SPEED = 55.0  # on top of the receiver's own speed away from the passer
PASS_ERROR = 0.035  # rad, standard deviation
SAUCER_HEIGHT = 1.7
SAUCER_LANDING = 2.0  # feet short of the receiver
SAUCER_SLOWEST = 24.0  # a shorter one is flipped lower
SAUCER_ERROR = 1.3  # times that of a flat pass

# Shots
WRIST_SHOT = 100.0
SLAP_SHOT = 150.0
WINDUP_TIME = 0.6  # for a full slap shot
WINDUP_GRIP = 0.5
SHOT_ERROR = 0.35  # standard deviation across the line of the shot, at point-blank range...
SHOT_SPREAD = 0.017  # ...plus this per foot of distance
HEIGHT_ERROR = 0.7  # share of that which goes for its height
SLAP_ERROR = 0.1  # share added by a full windup
ONE_TIMER_ERROR = 0.7  # share added by shooting straight off a pass...
SETTLE_TIME = 0.5  # ...fading over this time
CORNER_AIM = 2.1  # from the middle of the net: as near the post as is worth aiming
LOW_AIM, HIGH_AIM = 0.4, 3.0  # above the ice, at the goal line
STEEPEST = 0.7  # feet of rise for each foot of flight

# A tip
TIP_REACH = 3.0
TIP_TIED_UP = 0.5  # share of that left to a stick that is tied up: a touch is enough
TIP_HEIGHT = 3.5
TIP_AFTER = 12.0  # feet from the shooter: any nearer, there is no time
TIP_ERROR = 1.1  # times that of a shot from there
TIP_SPEED = 0.7  # share left

# The goalie's body: a trunk, pads that spread as they drop, and hands that reach once a high shot is seen
GOALIE_RADIUS = 1.2
GOALIE_HEIGHT = (5.0, 3.0)  # standing, and down
PAD_HEIGHT = 1.1
PAD_REACH = 1.3  # beyond the trunk
PAD_BOUNCE = 0.24
PAD_ANGLE = 0.5  # rad for each foot from the middle, by which a pad steers a rebound aside
HAND_REACH = 1.6
FIVE_HOLE = (0.15, 0.5)  # half its width, when set and when sliding flat out
DROP_TIME = 0.12
GET_UP_TIME = 0.35
STAYS_DOWN = 0.35  # seconds after the last reason to drop
HANDS_READY = 0.15  # share of that reach that is out already against a shooter...
HANDS_READY_RANGE = 17.0  # ...this near the net
HAND_TIME = 0.12

# The goalie's play
GOALIE_DEPTH = 3.4  # out of the net when facing a shooter straight ahead
GOALIE_POST_DEPTH = 2.1  # and when hugging a post
GOALIE_SPEED = 11.0
GOALIE_DOWN_SPEED = 0.55  # share left on the knees
GOALIE_PUSH = 60.0  # ft/s²
GOALIE_ANTICIPATION = 0.6  # share of the reaction time that is made up by reading the puck's speed
DROP_RANGE = 11.0  # feet from the net within which a carrier sends the goalie down: there is no time to react
GOALIE_SET = 0.75  # share of the reaction time needed for a shot, which the goalie is waiting for
GOALIE_WARNING = 0.55  # share of that saved by watching a full windup
GOALIE_REACTION_SPREAD = 0.55  # log-normal: now and then a shot is seen late
SCREEN_WIDTH = 1.5  # a skater this near the goalie's line of sight hides the puck...
SCREEN_DELAY = 0.8  # ...for this share of the time that it takes to get past them...
LONGEST_SCREEN = 0.08  # ...or the seconds that it takes to look around them
LEAN = 0.9  # feet off the angle, for a goalie who leans all the way to one side
LEAN_HANDS = 0.6  # share of their reach that is out already, for one who expects a high shot and so stays up
LEAN_COST = 2.0  # times as long again that it then takes to drop; and to reach, for one who is down early
LEAN_DROP_RANGE = 35.0  # DROP_RANGE, for one who expects a low shot
