#!/bin/sh
# Usage: java/build.sh
# Builds, with a JDK alone, what `build/java/java @java/jvm.args -cp build/java/gamedp.jar gamedp.Main TASK` needs.
set -eu
cd "$(dirname "$0")/.."
. scripts/toolchains.sh
require java

# In an ASCII locale a JVM cannot open files under a folder with a non-ASCII name.
export LC_ALL=C.UTF-8

jdk=$(javac -J-XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p')
out=build/java
mkdir -p "$out"
stage=$(mktemp -d "$out/stage.XXXXXX")
trap 'rm -rf "$stage"' EXIT
trap 'exit 1' HUP INT TERM

# Inline concatenation spares each run the start-up of invokedynamic.
find java/src/main/java -name '*.java' >"$stage/sources"
"$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 --release 17 -encoding UTF-8 -Xlint:all -Werror \
    -XDstringConcat=inline -d "$stage/classes" "@$stage/sources"
"$jdk/bin/jar" --create --no-compress --no-manifest --file "$stage/gamedp.jar" -C "$stage/classes" .
ln -s "$jdk/bin/java" "$stage/java"
mv -f "$stage/java" "$stage/gamedp.jar" "$out"
