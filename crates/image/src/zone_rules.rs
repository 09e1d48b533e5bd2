//! Packs the serialised rules of all time zones for the runtime's `ZoneRulesTable`, which describes both forms.
//!
//! Interpreting this in the runtime would add a tenth of a second to most builds.

const HISTORIES: usize = 2;
const DAY: i64 = 86_400;
const QUARTER_HOUR: i64 = 900;
// In the serial form, these bytes announce a number in full. Any other starts a count of quarter hours.
const FULL_INSTANT: u8 = 0xff;
const FULL_OFFSET: u8 = 0x7f;
/// The start of 1825, from which the serial form counts the quarter hours of an instant.
const SERIAL_EPOCH: i64 = -4_575_744_000;

#[derive(Default)]
struct Streams {
    outlines: Vec<u8>,
    days: Vec<u8>,
    times: Vec<u8>,
    offsets: Vec<u8>,
}

/// The streams of outlines, days, times and offsets. `None` if the rules of a zone are cut short.
pub fn pack_zone_rules<'a>(zones: impl Iterator<Item = &'a [u8]>) -> Option<[Vec<u8>; 4]> {
    let mut streams = Streams::default();
    for zone in zones {
        let mut rest = zone.get(1..)?;
        for _ in 0..HISTORIES {
            streams.add_history(&mut rest)?;
        }
        write(&mut streams.outlines, rest.len() as u64);
        rest.iter().for_each(|&byte| write(&mut streams.outlines, byte.into()));
    }
    Some([streams.outlines, streams.days, streams.times, streams.offsets])
}

impl Streams {
    fn add_history(&mut self, source: &mut &[u8]) -> Option<()> {
        let length = u32::from_be_bytes(take(source)?);
        let instants: Vec<i64> = (0..length).map(|_| take_instant(source)).collect::<Option<_>>()?;
        let offsets: Vec<i64> = (0..=length).map(|_| take_offset(source)).collect::<Option<_>>()?;
        write(&mut self.outlines, length.into());
        offsets.iter().for_each(|&offset| write_seconds(&mut self.offsets, offset));
        let mut last_day = 0;
        for (instant, offset) in instants.into_iter().zip(offsets) {
            let local = instant.checked_add(offset)?;
            let day = local.div_euclid(DAY);
            write_signed(&mut self.days, day - std::mem::replace(&mut last_day, day));
            write_seconds(&mut self.times, local.rem_euclid(DAY));
        }
        Some(())
    }
}

fn take<const N: usize>(source: &mut &[u8]) -> Option<[u8; N]> {
    source.split_off(..N)?.try_into().ok()
}

fn take_instant(source: &mut &[u8]) -> Option<i64> {
    Some(match take(source)? {
        [FULL_INSTANT] => i64::from_be_bytes(take(source)?),
        [high] => SERIAL_EPOCH + (i64::from(high) << 16 | i64::from(u16::from_be_bytes(take(source)?))) * QUARTER_HOUR,
    })
}

fn take_offset(source: &mut &[u8]) -> Option<i64> {
    Some(match take(source)? {
        [FULL_OFFSET] => i32::from_be_bytes(take(source)?).into(),
        quarters => i64::from(i8::from_be_bytes(quarters)) * QUARTER_HOUR,
    })
}

/// An even number counts quarter hours, and an odd one seconds.
fn write_seconds(stream: &mut Vec<u8>, seconds: i64) {
    write_signed(stream, if seconds % QUARTER_HOUR == 0 { seconds / QUARTER_HOUR * 2 } else { seconds * 2 + 1 });
}

fn write_signed(stream: &mut Vec<u8>, number: i64) {
    write(stream, ((number << 1) ^ (number >> 63)) as u64);
}

/// LEB128, as the runtime's `VarintReader` reads it.
fn write(stream: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        stream.push(number as u8 | 0x80);
        number >>= 7;
    }
    stream.push(number as u8);
}
