//! The articulatory targets of each phoneme, and sentence intonation.

/// The first three formant frequencies, in hertz.
type Formants = [f32; 3];

/// A target state of the vocal tract.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Segment {
    pub millis: f32,
    /// `None` keeps the previous formants.
    pub formants: Option<Formants>,
    /// The amplitudes of the glottal source and of aspiration noise.
    pub voicing: f32,
    pub aspiration: f32,
    /// The amplitude and centre frequency of frication noise.
    pub frication: f32,
    pub frication_hertz: f32,
    /// A multiple of the voice's base pitch.
    pub pitch: f32,
}

/// A consonant's place of articulation.
#[derive(Clone, Copy)]
struct Articulation {
    formants: Formants,
    frication: f32,
    frication_hertz: f32,
}

const BILABIAL: Articulation =
    Articulation { formants: [280., 900., 2200.], frication: 0.25, frication_hertz: 1100. };
const LABIODENTAL: Articulation =
    Articulation { formants: [320., 1100., 2100.], frication: 0.12, frication_hertz: 6500. };
const DENTAL: Articulation =
    Articulation { formants: [310., 1350., 2550.], frication: 0.1, frication_hertz: 7500. };
const ALVEOLAR: Articulation =
    Articulation { formants: [290., 1650., 2650.], frication: 0.5, frication_hertz: 5500. };
const POSTALVEOLAR: Articulation =
    Articulation { formants: [290., 1850., 2700.], frication: 0.7, frication_hertz: 2800. };
const VELAR: Articulation =
    Articulation { formants: [270., 1950., 2400.], frication: 0.6, frication_hertz: 1900. };

#[derive(Clone, Copy)]
enum Manner {
    /// Formants and milliseconds.
    Vowel(Formants, f32),
    Diphthong(Formants, Formants),
    /// Formants and voicing: the glides, liquids and nasals.
    Sonorant(Formants, f32),
    /// The articulation, and whether the consonant is voiced.
    Fricative(Articulation, bool),
    Stop(Articulation, bool),
    Affricate(Articulation, bool),
    Aspirate,
    Silence(f32),
    /// Shorthand for two other phonemes.
    Pair(&'static str, &'static str),
}

use Manner::*;

/// Two-letter names come first, so that the first match is the longest.
#[rustfmt::skip]
const PHONEMES: &[(&str, Manner)] = &[
    ("IY", Vowel([280., 2250., 2950.], 120.)), ("IH", Vowel([400., 1920., 2560.], 85.)),
    ("EH", Vowel([540., 1780., 2490.], 100.)), ("AE", Vowel([670., 1700., 2420.], 135.)),
    ("AA", Vowel([720., 1120., 2450.], 130.)), ("AH", Vowel([630., 1200., 2400.], 95.)),
    ("AO", Vowel([580., 860., 2420.], 140.)), ("OH", Vowel([500., 880., 2350.], 120.)),
    ("UH", Vowel([440., 1030., 2250.], 90.)), ("UX", Vowel([330., 950., 2250.], 110.)),
    ("ER", Vowel([480., 1340., 1680.], 130.)), ("AX", Vowel([510., 1420., 2450.], 60.)),
    ("IX", Vowel([420., 1750., 2520.], 55.)),
    ("EY", Diphthong([500., 1850., 2500.], [320., 2200., 2750.])),
    ("AY", Diphthong([720., 1200., 2500.], [380., 2000., 2550.])),
    ("OY", Diphthong([550., 860., 2400.], [370., 1950., 2500.])),
    ("AW", Diphthong([720., 1280., 2500.], [420., 900., 2350.])),
    ("OW", Diphthong([540., 1020., 2350.], [400., 800., 2300.])),
    ("UW", Diphthong([350., 1150., 2250.], [300., 850., 2200.])),
    ("YX", Pair("Y", "")), ("WX", Pair("W", "")), ("RX", Pair("R", "")), ("LX", Pair("L", "")),
    ("DX", Pair("D", "")), ("GX", Pair("G", "")), ("KX", Pair("K", "")), ("WH", Pair("/H", "W")),
    ("UL", Pair("AX", "L")), ("UM", Pair("AX", "M")), ("UN", Pair("AX", "N")),
    ("/H", Aspirate), ("/X", Aspirate), ("NX", Sonorant([260., 2000., 2750.], 0.45)),
    ("SH", Fricative(POSTALVEOLAR, false)), ("ZH", Fricative(POSTALVEOLAR, true)),
    ("TH", Fricative(DENTAL, false)), ("DH", Fricative(DENTAL, true)),
    ("CH", Affricate(POSTALVEOLAR, false)), ("J", Affricate(POSTALVEOLAR, true)),
    ("S", Fricative(ALVEOLAR, false)), ("Z", Fricative(ALVEOLAR, true)),
    ("F", Fricative(LABIODENTAL, false)), ("V", Fricative(LABIODENTAL, true)),
    ("P", Stop(BILABIAL, false)), ("B", Stop(BILABIAL, true)),
    ("T", Stop(ALVEOLAR, false)), ("D", Stop(ALVEOLAR, true)),
    ("K", Stop(VELAR, false)), ("G", Stop(VELAR, true)),
    ("M", Sonorant([260., 1000., 2200.], 0.5)), ("N", Sonorant([260., 1550., 2600.], 0.5)),
    ("L", Sonorant([340., 1050., 2850.], 0.75)), ("R", Sonorant([330., 1080., 1420.], 0.75)),
    ("W", Sonorant([290., 620., 2150.], 0.75)), ("Y", Sonorant([260., 2150., 3000.], 0.75)),
    ("Q", Silence(40.)), (" ", Silence(15.)), ("-", Silence(110.)), (",", Silence(200.)),
    (".", Silence(320.)), ("?", Silence(320.)),
];

/// How far the pitch bends on the last vowel before each mark.
const CADENCES: [(&str, f32); 3] = [(".", 0.8), ("?", 1.35), (",", 1.08)];

/// The segments of upper-case phonetic text, or `None` if it holds anything else.
pub(super) fn parse(mut text: &[u8]) -> Option<Vec<Segment>> {
    let mut segments = Vec::new();
    let mut last_vowel = 0;
    while !text.is_empty() {
        let &(name, manner) =
            PHONEMES.iter().find(|(name, _)| text.starts_with(name.as_bytes()))?;
        text = &text[name.len()..];
        let stress = text.first().copied().filter(|digit| (b'1'..=b'8').contains(digit));
        text = &text[usize::from(stress.is_some())..];

        let start = segments.len();
        if let Some((_, bend)) = CADENCES.iter().find(|(command, _)| *command == name) {
            let ending: &mut [Segment] = &mut segments[last_vowel..];
            ending.iter_mut().for_each(|segment| segment.pitch *= bend);
            last_vowel = start;
        }
        if matches!(manner, Vowel(..) | Diphthong(..)) {
            last_vowel = start;
        }
        articulate(manner, &mut segments);
        if let Some(digit) = stress {
            // 1 is the most emphatic, 6 is level, and 7 and 8 drop the pitch.
            for segment in &mut segments[start..] {
                segment.pitch *= 1.0 + 0.06 * (f32::from(b'6') - f32::from(digit));
                segment.millis *= 1.2;
            }
        }
    }
    articulate(Silence(40.0), &mut segments);
    // An aspirate takes the formants of the following segment.
    for index in (1..segments.len()).rev() {
        if segments[index - 1].aspiration > 0.0 {
            segments[index - 1].formants = segments[index].formants;
        }
    }
    Some(segments)
}

fn articulate(manner: Manner, out: &mut Vec<Segment>) {
    let silent = |millis| Segment { millis, pitch: 1.0, ..Segment::default() };
    let aspiration = |millis| Segment { aspiration: 1.0, ..silent(millis) };
    let voice =
        |formants, voicing, millis| Segment { formants: Some(formants), voicing, ..silent(millis) };
    let closure = |articulation: Articulation, voiced| {
        voice(articulation.formants, if voiced { 0.15 } else { 0.0 }, 55.)
    };
    let constriction =
        |Articulation { formants, frication, frication_hertz }, voiced, millis| match voiced {
            true => Segment {
                frication: frication * 0.6,
                frication_hertz,
                ..voice(formants, 0.4, millis * 0.7)
            },
            false => Segment { frication, frication_hertz, ..voice(formants, 0.0, millis) },
        };
    match manner {
        Vowel(formants, millis) => out.push(voice(formants, 1.0, millis)),
        Diphthong(from, to) => {
            let midway = std::array::from_fn(|n| (from[n] + to[n]) / 2.0);
            out.extend([voice(from, 1.0, 85.0), voice(midway, 1.0, 35.0), voice(to, 0.9, 55.0)]);
        }
        Sonorant(formants, voicing) => out.push(voice(formants, voicing, 70.0)),
        Fricative(articulation, voiced) => out.push(constriction(articulation, voiced, 105.0)),
        Affricate(articulation, voiced) => {
            out.extend([closure(articulation, voiced), constriction(articulation, voiced, 80.0)])
        }
        Stop(articulation, voiced) => {
            out.extend([closure(articulation, voiced), constriction(articulation, voiced, 18.0)]);
            out.extend((!voiced).then(|| aspiration(30.0)));
        }
        Aspirate => out.push(aspiration(70.0)),
        Silence(millis) => out.push(silent(millis)),
        Pair(first, second) => {
            for part in [first, second] {
                if let Some(&(_, manner)) = PHONEMES.iter().find(|(name, _)| *name == part) {
                    articulate(manner, out);
                }
            }
        }
    }
}
