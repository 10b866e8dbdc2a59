from keyid.memo import Memo


def test_a_value_is_computed_once():
    asked = []
    memo = Memo(lambda number: asked.append(number) or -number)
    assert [memo[1], memo[2], memo[1]] == [-1, -2, -1]
    assert asked == [1, 2]


def test_it_stays_within_its_size():
    memo = Memo(str, most=10)
    assert [memo[number] for number in range(95)] == list(map(str, range(95)))
    assert len(memo) <= 10
