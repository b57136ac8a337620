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

# A class-data archive holds the program's classes, and the JDK's that a run loads, ready to map.
# It names the jar by path, so it is made second. The program also runs without it, more slowly.
printf 'predict-diff 3\n1 5classify 24\noutcome=score state=tree' |
    "$out/java" "-XX:DumpLoadedClassList=$stage/classlist" -cp "$out/gamedp.jar" gamedp.Main --serve >/dev/null
(cd "$stage/classes" && find gamedp -name '*.class' | sed 's/\.class$//') >>"$stage/classlist"
if "$out/java" @java/jvm.args -cp "$out/gamedp.jar" -Xshare:dump "-XX:SharedClassListFile=$stage/classlist" \
    "-XX:SharedArchiveFile=$stage/gamedp.jsa" >/dev/null; then
    mv -f "$stage/gamedp.jsa" "$out"
else
    rm -f "$out/gamedp.jsa"
    echo "warning: this JDK made no class-data archive, so Java will start slowly" >&2
fi
