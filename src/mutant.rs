//! Mutants: a reference with a rule broken in a way that people really break it.
//!
//! Each game's reference asks a table of small [`decisions`], which are right unless overridden.
//! Each of its [`mutants`] overrides one or two, so the reference itself knows nothing of mutants.
//!
//! Any set of mutants can be applied at once. They lie in [`Layers`], in the order of the
//! [`Catalogue`], with the last on top. An override is handed the `rest`: the decisions with every
//! other mistake in them, but not its own. If it leaves to the `rest` whatever it does not get
//! wrong, two mistakes in one decision both show. Of two that contradict each other, the later
//! wins. No override can reach itself through the `rest`, so none recurses for ever.
//!
//! A mutant that `reads` a ruling is a fair reading of it: wrong while the ruling is in force, and
//! right once it is left out. Readings lie beneath all other mutants.

use crate::Rule;

/// What a mutant gets wrong.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// Unique within its game, in kebab case.
    pub name: &'static str,
    pub rule: &'static Rule,
    /// Completes the sentence "It behaves as if …", without the full stop.
    pub as_if: &'static str,
}

/// A mistake, and the decisions that an implementation which makes it takes otherwise.
pub(crate) struct Mutant<Overrides> {
    pub mistake: Mistake,
    /// Whether it is a fair reading of its rule, which is then a ruling.
    pub is_fair: bool,
    pub overrides: Overrides,
}

/// A set of places in a catalogue, a bit for each.
type Places = u128;

/// Every mutant of a game.
pub(crate) struct Catalogue<Overrides: 'static>(Vec<&'static Mutant<Overrides>>);

impl<Overrides> Catalogue<Overrides> {
    pub fn of(parts: &[&'static [Mutant<Overrides>]]) -> Self {
        let mut mutants: Vec<_> = parts.iter().copied().flatten().collect();
        mutants.sort_by_key(|mutant| !mutant.is_fair);
        assert!(mutants.len() <= Places::BITS as usize, "widen `Places`");
        Self(mutants)
    }

    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        self.0.iter().map(|&mutant| &mutant.mistake).collect()
    }

    /// Those of its mistakes that are fair readings of a ruling.
    pub fn readings(&self) -> Vec<&'static Mistake> {
        let fair = self.0.iter().filter(|mutant| mutant.is_fair);
        fair.map(|&mutant| &mutant.mistake).collect()
    }

    /// The mutants that make these mistakes, in whatever order. Another game's change nothing.
    pub fn making(&'static self, mistakes: &[&Mistake]) -> Layers<Overrides> {
        let place = |mistake: &&Mistake| self.0.iter().position(|m| m.mistake == **mistake);
        let places = mistakes.iter().filter_map(place);
        Layers {
            catalogue: &self.0,
            applied: places.fold(0, |applied, place| applied | 1 << place),
        }
    }
}

/// Some mutants of a catalogue, applied at once.
pub(crate) struct Layers<Overrides: 'static> {
    catalogue: &'static [&'static Mutant<Overrides>],
    applied: Places,
}

impl<Overrides> Layers<Overrides> {
    pub const NONE: Self = Self {
        catalogue: &[],
        applied: 0,
    };

    /// The topmost override of a decision, and all the layers but the one that it is from.
    pub fn topmost<F>(&self, decision: impl Fn(&Overrides) -> Option<F>) -> Option<(F, Self)> {
        let mut unasked = self.applied;
        while unasked != 0 {
            let place = unasked.ilog2() as usize;
            if let Some(decide) = decision(&self.catalogue[place].overrides) {
                let applied = self.applied ^ 1 << place;
                return Some((decide, Self { applied, ..*self }));
            }
            unasked ^= 1 << place;
        }
        None
    }
}

// Deriving these two would ask the same of `Overrides`.
impl<Overrides> Copy for Layers<Overrides> {}

impl<Overrides> Clone for Layers<Overrides> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Makes a table of a game's `impl Decisions`, in which each method is the right behaviour.
///
/// It declares `Overrides`, with an optional entry for each method; `Decisions`, whose methods
/// defer to the topmost such entry; and `RIGHT`, the decisions with no mistake in them. Apply it as
/// an attribute, so that rustfmt and cargo-mutants still see plain methods.
macro_rules! decisions {
    (impl Decisions {$(
        $(#[$doc:meta])*
        pub fn $name:ident($self:ident $(, $argument:ident: $type:ty)* $(,)?) $(-> $answer:ty)? {
            $($right:tt)*
        }
    )+}) => {
        /// The decisions of the reference, or of some mutants together.
        #[derive(Clone, Copy)]
        pub(super) struct Decisions(pub $crate::mutant::Layers<Overrides>);

        /// The decisions with no mistake in them.
        pub(super) const RIGHT: Decisions = Decisions($crate::mutant::Layers::NONE);

        impl Decisions {$(
            $(#[$doc])*
            pub fn $name($self $(, $argument: $type)*) $(-> $answer)? {
                if let Some((decide, rest)) = $self.0.topmost(|overrides| overrides.$name) {
                    return decide(Self(rest) $(, $argument)*);
                }
                $($right)*
            }
        )+}

        impl std::fmt::Debug for Decisions {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("..")
            }
        }

        /// The decisions that one mutant takes otherwise.
        pub(super) struct Overrides {
            $(pub $name: Option<fn(Decisions $(, $type)*) $(-> $answer)?>,)+
        }

        impl Overrides {
            pub const NONE: Self = Self { $($name: None,)+ };
        }
    };
}
pub(crate) use decisions;

/// Declares mutants, as a `&[Mutant<Overrides>]` for the `Overrides` in scope.
///
/// ```text
/// mutants! {
///     "same-rank-accepted" breaks OUT_OF_SEQUENCE, "a card of the same rank were accepted" {
///         follows: |rest, top, card| top == card || rest.follows(top, card),
///     }
///     "wraps-around" reads NO_WRAP, "a king and an ace were neighbours" {
///         follows: |rest, top, card| is_wrap(top, card) || rest.follows(top, card),
///     }
/// }
/// ```
macro_rules! mutants {
    (@is_fair breaks) => { false };
    (@is_fair reads) => { true };
    ($(
        $name:literal $verb:ident $rule:path, $as_if:literal { $($decision:ident: $decide:expr,)+ }
    )+) => {
        &[$($crate::mutant::Mutant {
            mistake: $crate::mutant::Mistake { name: $name, rule: &$rule, as_if: $as_if },
            is_fair: $crate::mutant::mutants!(@is_fair $verb),
            overrides: Overrides { $($decision: Some($decide),)+ ..Overrides::NONE },
        }),+]
    };
}
pub(crate) use mutants;
