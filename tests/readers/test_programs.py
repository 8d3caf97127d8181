"""Source code, YAML and CSV: what is prose in them, and that no fix touches their syntax."""

import pytest


@pytest.mark.parametrize(
    ("name", "saved", "expected"),
    [
        ("a.py", "値 = 1  # 初めの値\n# 次の行を\n# 読みます。\n", ["初めの値", "次の行を読みます。"]),
        ("a.py", 'def f():\n    """要約です。\n\n    説明です。\n    """', ["要約です。", "説明です。"]),
        ("a.py", "f(f'{a!r:>3}を%sに\\u79fbす'.x, r\"別の文\")", ["XをXに移す", "別の文"]),
        ("a.py", 'f("ファイルを"\n  "開けません。")', ["ファイルを開けません。"]),
        (
            "a.ts",
            "/**\n * 値を\n * 返す。\n */\nf(`結果は${a ? '成功' : 1}です`, /正規/)",
            ["値を返す。", "結果はXです", "成功"],
        ),
        ("a.tsx", 'const a = <p title="題">こんにちは、{name}さん</p>;', ["題", "こんにちは、Xさん"]),
        ("a.c", "#define A \"題名\" /* 注 */\nint c = L'字';", ["題名", "注"]),
        ("a.rs", '/// 値を\n/// 返す。\nlet a = r#"生の文"#;', ["値を返す。", "生の文"]),
        ("a.rb", 'a = "#{b}を開く"\nc = <<~E\n  本文です。\nE\n', ["Xを開く", "本文です。"]),
        ("a.sh", '#!/bin/sh\necho "まず$nameを開く" # 注\n', ["まずXを開く", "注"]),
        ("a.SQL", "select '値', \"列名\" -- 注\n", ["値", "注"]),
        (
            "a.yml",
            "鍵: 値です # 注\n'鍵': [\"一\\n\\n二\", '三''四']\n&a 鍵: *a",
            ["値です", "一", "二", "三'四"],
        ),
        (
            "a.yaml",
            "a: > # 注\n  長い文を\n  折り返す。\n---\n- 本を\n  開く",
            ["長い文を折り返す。", "本を開く"],
        ),
        (
            "a.csv",
            '名,"一,二""三",\n"長い文を\n折り返す。",五"六\n',
            ["名", '一,二"三', "長い文を折り返す。", '五"六'],
        ),
        ("a.csv", "題\n名;値;注\n千は1,000;次;", ["題", "名", "値", "注", "千は1,000", "次"]),
        ("a.php", '<p>本文</p><?php echo "{$a}を開く"; // 注\n', ["本文", "Xを開く", "注"]),
        ("a.tsv", "千は1,000\t次", ["千は1,000", "次"]),
    ],
)
def test_what_counts_as_prose(texts, name, saved, expected):
    assert texts(name, saved) == expected


@pytest.mark.parametrize(("name", "line"), [("a.py", "'意外'"), ("a.yml", "- 意外"), ("a.sh", "# 意外")])
def test_a_comment_turns_the_check_off(places, name, line):
    saved = f"{line}\n# newsense-disable-next-line\n{line}\n{line} # newsense-disable-line\n{line}"
    expected = [1, 4, 5] if name == "a.sh" else [1, 5]  # There the second mark is inside the comment.
    assert [number for number, _column in places(name, saved)] == expected


def test_a_value_of_several_lines_keeps_its_place(places):
    assert places("a.csv", 'a,"b\n\n""意外",意外\nc,意外') == [(3, 3), (3, 7), (4, 3)]


def test_what_bad_syntax_hides_is_named(problem):
    read, error = problem("a.yml", "a: 前\nb: 'c\nd: 後")
    assert (read, "line 2: not valid YAML" in error) == (["前"], True)
    assert "line 2: a quote is not closed" in problem("a.csv", '前\n"中\n後')[1]


@pytest.mark.parametrize(
    ("name", "saved", "written", "meant", "expected"),
    [
        ("a.py", 'f("会員意外")', "意外", "以外", 'f("会員以外")'),
        ("a.py", 'f(f"{a}をを開く")', "をを", "を", 'f(f"{a}を開く")'),
        ("a.yml", "a: 無効なった", "無効なっ", "無効になっ", "a: 無効になった"),
        ("a.csv", 'a,"会員意外"', "意外", "以外", 'a,"会員以外"'),
        ("a.rb", "%q(開く)", "く)", "く)よ", None),
        ("a.c", "/* 注 *を/ */", "*を/", "*/", None),
        ("a.py", r'f("注\を")', "を", "", None),
        ("a.yml", "a: を- 開く", "を-", "-", None),
        ("a.yml", "a: 注a#開く", "注a", "注", None),
        ("a.pl", 'print "注$a、開く";', "、", "を", None),
    ],
)
def test_a_fix_leaves_the_syntax_alone(corrected, name, saved, written, meant, expected):
    assert corrected(name, saved, written, meant) == expected
