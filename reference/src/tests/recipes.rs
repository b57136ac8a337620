//! A released recipe keeps its bytes. If a hash here changes, undo the change or start a new version.

use sha2::{Digest, Sha256};

use super::golden;
use crate::generate::{Recipe, Shape, Stdin};

fn bytes(recipe: &str) -> Vec<u8> {
    recipe.parse::<Recipe>().unwrap().bytes()
}

fn short_hash(recipe: &str) -> String {
    Sha256::digest(bytes(recipe))[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn every_shape_keeps_its_bytes() {
    let hash = |name| short_hash(&format!("v1 row {name} 1001 -1000000000 1000000000 7; row {name} 10 0 999 8"));
    let pinned = [
        ("uniform", "dd991479e4d4ce0d"),
        ("lowest", "3444502bd0bcfb56"),
        ("highest", "a8a901d77b9acff2"),
        ("equal", "68aaa90d6e573129"),
        ("extremes", "e1a658bc2d0e1531"),
        ("low-high", "3e220bce1fedbae3"),
        ("high-low", "5fad23510d8cdc43"),
        ("saw", "1e53ee85a9ef332e"),
        ("thirds", "89c2206281f3146e"),
        ("spike", "38aede6a867c5a0b"),
        ("rising", "870f7fc9364ce293"),
        ("falling", "80b0060448805ceb"),
        ("valley", "2fca89f93a9352eb"),
        ("peak", "6927ac4aea8c2737"),
        ("palindrome", "5f708b3d3bd9957e"),
    ];
    assert_eq!(Shape::NAMED.map(|(name, _)| (name, hash(name))), pinned.map(|(name, hash)| (name, hash.to_owned())));
}

#[test]
fn the_other_pieces_keep_their_bytes() {
    assert_eq!(short_hash("v1 queries 1000 2000 7"), "3a8a6714da7326ff");
    assert_eq!(bytes("v1 repeat 3 48; line 2 5; row high-low 3 -1 4 0; row peak 0 1 2 3"), b"0002 5\n4 -1 4\n\n");
}

#[test]
fn a_patched_row_differs_from_its_row_in_one_value() {
    assert_eq!(bytes("v1 patched-row high-low 4 -1 4 0 2 -70"), b"4 -1 -70 -1\n");
}

#[test]
fn every_generated_recipe_is_short_and_reads_back() {
    for case in golden().iter().flat_map(|(_, cases)| cases) {
        match &case.case.stdin {
            Stdin::Recipe(recipe) => {
                assert!(recipe.to_string().len() < 200 && case.input.len() > 2048, "{recipe}");
                assert_eq!(recipe.to_string().parse().as_ref(), Ok(recipe));
            }
            Stdin::Inline(bytes) => assert!(bytes.len() <= 2048),
        }
    }
}

#[test]
fn a_malformed_recipe_is_rejected() {
    let recipes = [
        "",
        "v2 line 1",
        "v1 ",
        "v1 row wavy 5 0 1 1",
        "v1 row uniform 5 2 1 1",
        "v1 row uniform 5 0 99999999999 1",
        "v1 row uniform 99999999999 0 1 1",
        "v1 patched-row uniform 5 0 1 1 5 0",
        "v1 patched-row uniform 0 0 1 1 0 0",
        "v1 patched-row uniform 5 0 1 1",
        "v1 queries 5 0 1",
        "v1 line 1; repeat 1 256",
    ];
    for recipe in recipes {
        assert!(recipe.parse::<Recipe>().is_err(), "{recipe}");
    }
}
