import { describe, expect, it } from 'vitest';
import { applyReplacements } from '../../server/src/text/span';
import { compare } from '../support/quantities';

describe('a correction keeps the style of the draft', () => {
  it.each([
    ['The trip took 14 minutes.', 'The trip took 40 minutes.', 'The trip took 14 minutes.'],
    ['The storm killed 14 people.', 'Forty people died in the storm.', 'Fourteen people died in the storm.'],
    ['The bridge cost €310 million.', 'The bridge cost €130m.', 'The bridge cost €310m.'],
    ['Sales were $2.35bn.', 'Sales were $2.35 million.', 'Sales were $2.35 billion.'],
    ['There were 4.1m trips.', 'There were 5,000,000 trips.', 'There were 4,100,000 trips.'],
    ['Turnout was 64.2%.', 'Turnout was 46 per cent.', 'Turnout was 64.2 per cent.'],
    ['The wait was 1 hour.', 'The wait was three hours.', 'The wait was one hour.'],
    ['The road is 16 km long.', 'The road is 16 miles long.', 'The road is 16 km long.'],
    ['47% of voters agree.', 'Most voters agree.', '47% of voters agree.'],
    ['12% of voters agree.', 'One in four voters agree.', '12% of voters agree.'],
    ['14 people died.', 'Hundreds of people died.', '14 people died.'],
    ['Turnout was 41%.', 'Turnout exceeded 50%.', 'Turnout reached 41%.'],
    ['Fares rose 8%.', 'There was a 5% rise in fares.', 'There was an 8% rise in fares.'],
    ['Fares rose from $2 to $3.', 'Fares have fallen.', 'Fares have risen.'],
    ['Fares rose from $2 to $3.', 'Fares rose by $3.', 'Fares rose to $3.'],
    ['Fares rose from $2 to $2.40.', 'Fares have doubled.', 'Fares have risen by 20%.'],
    ['Fares fell from $4 to $2.', 'Fares have doubled.', 'Fares have halved.'],
    ['Fares fell from $3 to $2.', 'Fares were halved.', 'Fares were reduced by 33%.'],
    ['Fares rose from $2.00 to $2.50.', 'Fares were cut to $2.00.', 'Fares were raised to $2.50.'],
    ['Revenue was $842 million.', 'Revenue was $1.2 billion.', 'Revenue was $842 million.'],
    ['Turnout rose from 50% to 55%.', 'Turnout rose by 5%.', 'Turnout rose by 5 percentage points.'],
    ['The team finished 2nd.', 'The team finished fourth.', 'The team finished second.'],
    ['The dam opened on 12 March 1998.', 'The dam opened on May 2, 1998.', 'The dam opened on March 12, 1998.'],
    ['The dam opened in 1998.', 'The dam opened after 2000.', 'The dam opened in 1998.'],
    ['客运量为410万人次。', '客运量为510万人次。', '客运量为410万人次。'],
    ['客运量下降了5%。', '客运量增长了5%。', '客运量下降了5%。'],
  ])('%s | %s', async (source, claim, corrected) => {
    const { figures } = await compare(claim, source);
    const corrections = figures.flatMap(({ state, correction }) => (state === 'conflicts' ? (correction ?? []) : []));
    expect(applyReplacements(claim, corrections)).toBe(corrected);
    expect((await compare(corrected, source)).outcome).toBe('agree');
  });
});

describe('a restatement leaves a model nothing to count', () => {
  it.each([
    ['61% of riders commute by bike.', 'Most riders cycle to work.', '61% of riders cycle to work.'],
    ['The road is 16 km long.', 'The road runs for about ten miles.', 'The road runs for 16 km.'],
    ['Loans rose from 400 to 480.', 'Loans grew by a fifth.', 'Loans grew from 400 to 480.'],
    ['Loans rose from 400 to 800.', 'Loans doubled.', 'Loans rose from 400 to 800.'],
    ['120 of the 480 patients recovered.', 'A quarter of the patients got well.', '120 of the 480 patients got well.'],
  ])('%s | %s', async (source, claim, restated) => {
    expect(applyReplacements(claim, (await compare(claim, source)).restatements)).toBe(restated);
  });
});
