#!/bin/sh
# Builds build/java/port.jar, which finds the library beside it.
set -eu
cd "$(dirname "$0")/.."

rm -rf build/java
mvn --batch-mode --quiet --file java/pom.xml dependency:copy-dependencies
if command -v shasum >/dev/null; then
    shasum -a 256 -c java/jars.sha256
else
    sha256sum -c java/jars.sha256
fi
javac -cp build/java/packageurl-java.jar -d build/java/classes java/Port.java
echo "Class-Path: packageurl-java.jar" >build/java/manifest.txt
jar --create --file build/java/port.jar --manifest build/java/manifest.txt --main-class Port -C build/java/classes .
