"""Why the tactical readers try a move, and why they leave a node."""

from goterm.engine.tactics.outcome import Phrase


class Why(Phrase):
    # A move is tried because it...
    TAKES_LIBERTY = "takes a liberty"
    EXTENDS = "extends"
    NEARBY = "lies next to a point that matters"
    PREPARES = "prepares a move that would be self-atari"
    RETAKES = "takes back"
    WAITS = "to see whether the opponent can do anything"
    ON_PATH = "lies on a short way between the strings"
    SHARED_LIBERTY = "fills a shared liberty"
    IN_EYE = "plays inside an eye"
    KEY_POINT = "takes the point that refuted another try"
    ASKED = "is the move in question"

    # A node ends because...
    CAPTURED = "the stones have been captured"
    TAKEN_IN_KO = "the stone has been taken in a ko"
    MANY_LIBERTIES = "the string has five liberties or more"
    RUNS = "the string extends to more liberties than can be taken in time"
    OUT_OF_REACH = "the string has more liberties than can be taken at this depth"
    CAN_JOIN = "one move joins the strings"
    TAKES_CUTTER = "the cutting stones can be captured"
    JOINED = "the strings are one"
    JOINED_IN_VAIN = "the strings are one, but it is caught in a ladder"
    TWO_WAYS = "there are two ways to join the strings"
    FAR_APART = "every way between the strings is too long"
    TWO_EYES = "the stones have two eyes"
    BROKE_OUT = "the stones have broken out"
    REPEATED = "the position repeats, so nothing more can be done"
    TRANSPOSED = "this position has been read already"
    MOVE_WORKS = "the best move works"
    KO = "the best move leads to a ko"
    ALL_FAIL = "every move that was tried fails"
    NO_MOVE = "no move is worth trying at this depth"
    TOO_LONG = "the line is too long to follow"
    INTERRUPTED = "reading broke off here"
