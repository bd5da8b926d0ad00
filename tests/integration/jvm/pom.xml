<?xml version="1.0" encoding="UTF-8"?>
<!-- Only lists the jars that `./dev test jvm` compiles and runs with. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>everygrad</groupId>
  <artifactId>jvm-tests</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-jvm</artifactId>
      <version>5.3.2</version>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
    <!-- The classes of Android 16, which is API level 36. -->
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>16-robolectric-13921718</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.9.0</version>
        <configuration>
          <stripVersion>true</stripVersion>
          <excludeGroupIds>org.jetbrains</excludeGroupIds>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
