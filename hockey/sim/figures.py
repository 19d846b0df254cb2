"""Every physical figure, in feet and seconds. docs/physics.md says which are sourced and which are assumed."""

TICK_RATE = 60
DT = 1 / TICK_RATE

# Skating
SKATER_RADIUS = 1.3  # shoulders: what other skaters and the boards meet
TOP_SPEED = 32.0
ACCELERATION = 19.0  # from rest
FADE_SPEED = 45.0  # where the push would fade to nothing; it leaves 11 ft/s² at cruising speed
GRIP = 38.0  # ft/s² for turning and stopping
GLIDE_DRAG = 0.35  # share of speed lost per second with no input
CARRY_SPEED = 0.92  # share of top speed left with the puck
REACTION = 0.2

# Blocking: a kneeling skater is wide, slow and has no stick
LEGS_RADIUS = 0.6  # what the puck meets of an upright skater
BLOCK_RADIUS = 2.0
BLOCK_RANGE = (12.0, 24.0)  # feet from the shooter over which a shot rises above a kneeling skater
KNEEL_TIME = 0.15
RISE_TIME = 0.4
KNEEL_GRIP = 0.3  # share of grip left

# Sticks
CARRY_DISTANCE = 2.2
STICK_TURN = 9.0  # rad/s
REACH = 3.2
REACH_TIME = 0.3  # to get the stick out to a puck, once seen
STICK_BLOCK_RADIUS = 1.2  # a stick stops a shot only...
SHOT_RISE = 7.5  # ...this close to the shooter, before the puck has lifted
CONTROL_SPEED = 85.0  # a faster puck bounces off
RELEASE_TIME = 0.3  # whoever lets the puck go cannot touch it for this long
POKE_REACH = 5.0
POKE_BLADE = 0.6
POKE_ERROR = 1.5  # standard deviation of where the blade lands
POKE_RECOVERY = 0.6  # off balance, with the grip of a kneeling skater
KNOCK_SPEED = 14.0  # of a puck knocked off a stick

# The puck
PUCK_RADIUS = 0.125
PUCK_FRICTION = 0.07 * 32.2  # ft/s²
BOARD_BOUNCE = 0.45
POST_BOUNCE = 0.6
MESH_BOUNCE = 0.05
BODY_BOUNCE = 0.2
BODY_DRAG = 0.4  # share of the glancing speed that pads leave
PASS_SPEED = 55.0  # on top of the receiver's own speed away from the passer
PASS_ERROR = 0.035  # rad, standard deviation
WRIST_SHOT = 100.0
SLAP_SHOT = 150.0
WINDUP_TIME = 0.6  # for a full slap shot
WINDUP_GRIP = 0.5
SHOT_ERROR = 0.35  # standard deviation across the line of the shot, at point-blank range...
SHOT_SPREAD = 0.04  # ...plus this per foot of distance
SLAP_ERROR = 0.3  # share added by a full windup
ONE_TIMER_ERROR = 0.5  # share added by shooting straight off a pass...
SETTLE_TIME = 0.5  # ...fading over this time
CORNER_AIM = 2.1  # from the middle of the net: as near the post as is worth aiming

# The goalie
GOALIE_RADIUS = 1.05
GOALIE_DEPTH = 3.0  # out of the net when facing a shooter straight ahead
GOALIE_POST_DEPTH = 2.1  # and when hugging a post
GOALIE_SPEED = 11.0
GOALIE_PUSH = 60.0  # ft/s²
GOALIE_ANTICIPATION = 0.6  # share of the reaction time that is made up by reading the puck's speed
GOALIE_REACH = 2.0  # of glove and pad, beyond the body
BUTTERFLY = 0.2  # share of that reach already spread against a close shooter, with no time to react to...
BUTTERFLY_RANGE = (10.0, 17.0)  # ...fading over these distances
GOALIE_LIMB_SPEED = 16.0
GOALIE_SET = 0.75  # share of the reaction time needed for a shot, which the goalie is waiting for
GOALIE_WARNING = 0.4  # share of that saved by watching a full windup
GOALIE_REACTION_SPREAD = 0.55  # log-normal: now and then a shot is seen late
