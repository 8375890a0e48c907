from typing import Annotated
from goterm.jit.records import Record, Float64s
DEFAULTS = dict(
 exposed=0.3, sure=0.3, eye_point=0.15, false_eye=3.0, captive=0.15, softness=1.0, growth=1.0, hopeless=14.0, shared=0.0,
 mass=1.0, mass_floor=0.02, sure_mass=0.5, adjacent=1.0, corner=0.5, expected=1.5, in_zone=0.5, capture=1.0, atari=0.7, rescue=1.5, self_atari=-2.5, target_atari=4.0, in_eye=-0.5, local_fight=1.0, short=1.0, press=0.3,
 pass_factor=3.0, effort=0.3, margin=1.5, temper=0.7, unsafe_share=10.0, liberty_base=1.6, killer=1.0, reply=1.0,
)
Tuning = type("Tuning", (Record,), {"__annotations__": {k: float for k in DEFAULTS}})
