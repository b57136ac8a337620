//! Cases in YAML, TOML, CSV and TSV, and on the lines of a text file.

use crate::support::column;
use crate::{inputs, refused, suite};

const INPUT: &str = "stdin = '$.input'";

#[test]
fn yaml_keeps_digits_and_follows_aliases_and_merge_keys() {
    let yaml = "
- input: [123456789012345678901234567890, 1.10, -0, 1e400, +.5, 2., 0x1F, -.inf, 010, '1', !!str 2, ~, no, True]
- input: &base {b: 1, a: 2}
- input: {<<: [*base, {c: 3, a: 9}], b: 5}
- input: |
    two
    lines
";
    let expected = [
        r#"[123456789012345678901234567890,1.10,-0,1e400,0.5,2.0,31,-Infinity,"010","1","2",null,"no",true]"#,
        r#"{"b":1,"a":2}"#,
        r#"{"b":5,"a":2,"c":3}"#,
        "two\nlines\n",
    ];
    assert_eq!(inputs("c.yaml", &yaml.replace('\n', "\r\n"), INPUT), expected);
    assert_eq!(inputs("c.YML", "input: a\n---\ninput: b\n---\n", INPUT), ["a", "b"]);
}

#[test]
fn toml_keeps_digits_and_the_order_of_keys() {
    let toml = "[[case]]
input = { z = 99_999_999_999_999_999_999, a = [+1.10, 1e400, 0b11, nan], on = 1979-05-27 07:32:00.10Z }
[[case]]
input = '''
two
lines'''";
    let expected =
        [r#"{"z":99999999999999999999,"a":[1.10,1e400,3,NaN],"on":"1979-05-27 07:32:00.10Z"}"#, "two\nlines"];
    assert_eq!(inputs("c.toml", &toml.replace('\n', "\r\n"), "each = '$.case[*]'\nstdin = '$.input'"), expected);
}

#[test]
fn a_table_from_a_spreadsheet_reads_as_a_clean_one() {
    for (file, table) in [
        ("c.csv", "input,off\n007,\n\"1,5;\n\"\"\",false\nx,true\n"),
        (
            "c.csv",
            "\u{feff}Tests, of May;;\r\n;;\r\nINPUT ;Off;\r\n007;;\r\n  \r\n;;\r\n\"1,5;\n\"\"\";FALSE;\r\nx;TRUE;",
        ),
        ("c.tsv", "off\tinput\r\t007\r\t\"1,5;\n\"\"\"\rx\tx\r"),
    ] {
        assert_eq!(inputs(file, table, "stdin = '$.input'\nskip = '$.off'"), ["007", "1,5;\n\""], "{table}");
    }
}

#[test]
fn a_cell_is_the_expected_output_itself_under_json() {
    let table =
        "[[cases]]\ntask = 't'\nfile = 'c.csv'\nstdin = '$.a'\nstdout = '$.b'\nreject = { path = '$.b', is = 0 }";
    let sandbox = suite(&format!("[compare]\nstdout = 'json'\n{table}"));
    let (ran, record) = sandbox.write("c.csv", "a,b\n[1.0],[1]\nbad,0\n").record("run");
    ran.exits(0);
    assert_eq!(column(&record, "case"), ["c/1", "c/2"]);
}

#[test]
fn a_line_gives_its_groups_and_find_takes_the_input_out_of_an_answer() {
    let keys = "line = '^(?<marked>[^#]*?) *(#|$)'\nstdin.words = { path = '$.marked', find = '[a-z]+' }";
    let expected = [r#"{"words":["a","bc"]}"#, r#"{"words":["d"]}"#];
    assert_eq!(inputs("c.txt", "# title\r\n \r\n/a+bc/ # why\r\n/d/", keys), expected);
}

#[test]
fn what_does_not_parse_is_named_with_its_file_and_line() {
    let tenfold = |level| format!("- &a{level} [{}]\n", format!("*a{},", level - 1).repeat(10));
    let bomb = format!("- &a0 {}\n{}", "x".repeat(1000), (1..10).map(tenfold).collect::<String>());
    for (file, contents, words) in [
        ("c.yml", "- input: 1\n- input: 'open\n", "c.yml:2: not valid YAML"),
        ("c.yml", "- input: 1\n\n- inptu: 2\n", "c.yml:3: this case has no `$.input`; it has \"inptu\""),
        ("c.yml", "- input: 1\n  input: 2\n", "c.yml:2: not valid YAML: the key \"input\" is repeated"),
        ("c.yml", "- input: &a [*a]\n", "c.yml:1: this alias lies inside"),
        ("c.yml", &bomb, "c.yml:7: its aliases expand past the limit"),
        ("c.toml", "input = 1\nx = = 2\n", "c.toml:2: not valid TOML"),
        ("c.csv", "input,b\r\n1,2\r\n\r\n3\r\n", "c.csv:4: the header on line 1 has 2 cells, but this row has 1"),
        ("c.csv", "input,b\n1,2,5\n", "c.csv:2: the header on line 1 has 2 cells, but this row has 3"),
        ("c.csv", "input,b\n1,\"2\n3,4\n", "c.csv:2: a cell that starts with a quote must end with one"),
        ("c.csv", "1,2\ninput,b\n3,4\n", "c.csv:1: this row is above the header on line 2"),
        ("c.csv", "b, input\n1, 2\n", "c.csv:1: a space follows each separator"),
        ("c.csv", "a;b\n1;2\n", "c.csv:2: this case has no `$.input`; it has \"a\", \"b\""),
        ("c.csv", "input,b\n", "c.csv:1: nothing matches"),
    ] {
        refused(file, contents, INPUT, words);
    }
    refused("c.csv", "a,off\n1,no\n", "stdin = '$.a'\nskip = '$.off'", "c.csv:2: `$.off` is \"no\"");
    refused("c.csv", "a,b\n1,x\n2,\n", "stdin = '$.a'\nid = '$.b'", "c.csv:3: this case's id is empty");
    refused("c.txt", "1\n# 2\nx\n", "stdin = '$.n'\nline = '^(?<n>[0-9])$'", "c.txt:3: \"x\" does not match `line`");
}
