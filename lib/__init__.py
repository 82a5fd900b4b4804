"""The learners, classes and streams of *Drift and Regret*. Importing them needs numpy alone."""

from lib.base import Learner
from lib.bounds.tracking import KnownRates
from lib.classes.base import HypothesisClass
from lib.classes.basic import Basic
from lib.classes.catalogue import (
    all_functions,
    conjunctions,
    disjunctions,
    grid_halfspaces,
    grid_intervals,
    grid_rectangles,
    grid_thresholds,
    k_ones,
    parities,
)
from lib.classes.circle import Circle
from lib.classes.cover import SphereCover
from lib.classes.experts import Experts
from lib.classes.finite import FiniteClass
from lib.classes.intervals import Intervals
from lib.classes.k_ones import KOnes
from lib.classes.margin import MarginClass, hinge_loss, margin_loss
from lib.classes.margin_circle import MarginCircle
from lib.classes.sphere import Sphere
from lib.classes.stumps import Stumps
from lib.classes.thresholds import Thresholds
from lib.dimension.budget import SearchTooLarge
from lib.dimension.disagreement import disagreement_coefficient
from lib.dimension.littlestone import ldim, shattered_tree
from lib.dimension.randomised import randomised_ldim
from lib.dimension.trees import Node, is_shattered
from lib.dimension.vc import vcdim
from lib.game import Trace, run
from lib.hindsight import regret, regret_curve
from lib.learners.active import DriftingActive
from lib.learners.adaptive import AdaptiveWindow
from lib.learners.agnostic import AgnosticLearner, ListedAgnostic
from lib.learners.baselines import Majority, RepeatLast
from lib.learners.doubling import DoublingHorizon, DoublingMistakes
from lib.learners.fixed_share import FixedShare
from lib.learners.flips import FlipExpert
from lib.learners.halfspaces import DriftingHalfspaces
from lib.learners.halving import Halving
from lib.learners.hedge import Hedge
from lib.learners.linear import Logistic, PassiveAggressive
from lib.learners.modified_perceptron import ModifiedPerceptron
from lib.learners.nearest import NearestNeighbour
from lib.learners.one_inclusion import OneInclusion
from lib.learners.perceptron import Perceptron
from lib.learners.perceptron_experts import PerceptronExperts
from lib.learners.random_queries import RandomQueries
from lib.learners.randomised_soa import RandomisedSOA
from lib.learners.realizable import NotRealizable
from lib.learners.soa import SOA
from lib.learners.subsampled import SubsampledWindow
from lib.learners.tracker import Tracker
from lib.learners.window import WindowERM
from lib.lower_bounds.minimax import minimax_regret
from lib.streams.advice import advisers, contrarian
from lib.streams.drift import DriftingStream, bursts, decay, drifting, jumps, rotation, walk
from lib.streams.flights import jfk_flights
from lib.streams.margins import SeparatedStream
from lib.streams.noise import NoisyStream, noisy
from lib.streams.polls import approval_polls
from lib.streams.recorded import RecordedStream
from lib.streams.seattle import seattle_dry_days, seattle_temperatures
from lib.streams.trees import Bisection, TreeAdversary, random_branch

__all__ = [
    "SOA",
    "AdaptiveWindow",
    "AgnosticLearner",
    "Basic",
    "Bisection",
    "Circle",
    "DoublingHorizon",
    "DoublingMistakes",
    "DriftingActive",
    "DriftingHalfspaces",
    "DriftingStream",
    "Experts",
    "FiniteClass",
    "FixedShare",
    "FlipExpert",
    "Halving",
    "Hedge",
    "HypothesisClass",
    "Intervals",
    "KOnes",
    "KnownRates",
    "Learner",
    "ListedAgnostic",
    "Logistic",
    "Majority",
    "MarginCircle",
    "MarginClass",
    "ModifiedPerceptron",
    "NearestNeighbour",
    "Node",
    "NoisyStream",
    "NotRealizable",
    "OneInclusion",
    "PassiveAggressive",
    "Perceptron",
    "PerceptronExperts",
    "RandomQueries",
    "RandomisedSOA",
    "RecordedStream",
    "RepeatLast",
    "SearchTooLarge",
    "SeparatedStream",
    "Sphere",
    "SphereCover",
    "Stumps",
    "SubsampledWindow",
    "Thresholds",
    "Trace",
    "Tracker",
    "TreeAdversary",
    "WindowERM",
    "advisers",
    "all_functions",
    "approval_polls",
    "bursts",
    "conjunctions",
    "contrarian",
    "decay",
    "disagreement_coefficient",
    "disjunctions",
    "drifting",
    "grid_halfspaces",
    "grid_intervals",
    "grid_rectangles",
    "grid_thresholds",
    "hinge_loss",
    "is_shattered",
    "jfk_flights",
    "jumps",
    "k_ones",
    "ldim",
    "margin_loss",
    "minimax_regret",
    "noisy",
    "parities",
    "random_branch",
    "randomised_ldim",
    "regret",
    "regret_curve",
    "rotation",
    "run",
    "seattle_dry_days",
    "seattle_temperatures",
    "shattered_tree",
    "vcdim",
    "walk",
]
