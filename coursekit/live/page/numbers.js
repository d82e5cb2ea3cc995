// Judges the numbers typed for a problem by hand, in a notebook and on the web alike.
//
// An answer is {value, isCount}. A blank is an answer with a label and its slips, each of which is
// an answer with a message. A verdict is {right, message}: its message is HTML, and `right` is null
// if what was typed cannot be judged.

const LONGEST = 40; // characters
const DECIMAL = /^([+-]?(?=\.?\d)\d*(?:\.(\d*))?)(?:e([+-]?\d\d?))?$/;
const GROUPED = /^[+-]?[1-9]\d{0,2}([ ,.'])\d{3}(\1\d{3})*(?=$|(?!\1)[.,]\d+$)/;
const ROUNDED_ON_THE_WAY = 0.01;
const { abs, max } = Math;

const isClose = (a, b, share = 1e-9) => abs(a - b) <= max(share * max(abs(a), abs(b)), 1e-12);

/** Every script has its digits in order, from a zero that follows no digit. */
function digitValue(digit) {
  const before = String.fromCodePoint(digit.codePointAt(0) - 1);
  return /\p{Nd}/u.test(before) ? (digitValue(before) + 1) % 10 : 0;
}

/**
 * `1,250` is 1.25 in some countries and 1250 in others, and either reading may be right.
 * A reading's `lastDigit` is a place value: 0.01 in 3.14. A fraction is exact, and has 0.
 */
function readings(typed) {
  const text = typed.toLowerCase().trim().replace(/\s+/g, " ").replace(/[−–-] ?/g, "-");
  if (text.length > LONGEST) return [];
  if (text.split("/").length === 2) {
    const [above, below] = text.split("/").map(readings);
    return above.flatMap((a) =>
      below.filter((b) => b.value).map((b) => ({ value: a.value / b.value, lastDigit: 0 }))
    );
  }
  const digits = text.replace(/ ?%$/, "").replace(/\p{Nd}/gu, digitValue);
  const separator = digits.match(GROUPED)?.[1];
  const spellings = separator ? [digits.replaceAll(separator, "")] : [];
  if (!(separator && digits.endsWith(",000"))) spellings.push(digits); // nobody writes 140 so
  const numbers = spellings.map((one) => one.replaceAll(",", ".").match(DECIMAL)).filter(Boolean);
  return (text.endsWith("%") ? [-2, 0] : [0]).flatMap((shift) =>
    numbers.map(([, figures, decimals = "", power = 0]) => ({
      value: Number(`${figures}e${Number(power) + shift}`),
      lastDigit: 10 ** (Number(power) + shift - decimals.length),
    }))
  );
}

function rounds({ value, lastDigit }, answer) {
  return abs(value - answer) <= lastDigit / 2 + 1e-9 * abs(answer) + 1e-12;
}

function standsFor(reading, { value: answer, isCount }) {
  const { value, lastDigit } = reading;
  if (isCount) return value === answer;
  if (isClose(value, answer)) return true;
  const isOneDigit = abs(value) < 9.5 * lastDigit;
  if (isOneDigit) return false;
  const neededNoRounding = isClose(answer, Number(answer.toPrecision(3)));
  if (neededNoRounding) return rounds(reading, answer);
  const lost = abs(answer) - abs(value);
  const isCutOff = 0 <= lost && lost < lastDigit && value * answer > 0;
  return rounds(reading, answer) || isCutOff || isClose(value, answer, ROUNDED_ON_THE_WAY);
}

function judgeBlank(blank, typed) {
  const numbers = readings(typed);
  const means = (answer) => numbers.some((reading) => standsFor(reading, answer));
  const verdict = (right, message) => ({ right, message });
  if (!numbers.length) return verdict(null, "Type one number, such as 12, -0.75 or 3/4.");
  if (means(blank)) return verdict(true, "");
  const slip = blank.slips.find(means);
  if (slip) return verdict(false, slip.message);
  if (means({ ...blank, value: -blank.value })) {
    return verdict(false, "The size is right. Check the sign.");
  }
  if (0 < blank.value && blank.value < 1 && means({ value: 100 * blank.value })) {
    return verdict(null, "If that is a percentage, type % after it.");
  }
  if (!blank.isCount && numbers.some((reading) => reading.value && rounds(reading, blank.value))) {
    return verdict(null, "Give one more digit.");
  }
  return verdict(false, `It is not ${typed.trim()}. Check each step.`); // a number holds no markup
}

export function judge(blanks, typed) {
  const verdicts = blanks.map((blank, i) => ({ ...judgeBlank(blank, typed[i]), of: blank.label }));
  const lines = (some) => some.map((one) => `<div>${one.of}: ${one.message || "Right."}</div>`);
  const unread = verdicts.filter(({ right }) => right === null);
  if (unread.length) return { right: null, message: lines(unread).join("") };
  if (verdicts.every(({ right }) => right)) return { right: true, message: "" };
  return { right: false, message: blanks[1] ? lines(verdicts).join("") : verdicts[0].message };
}
