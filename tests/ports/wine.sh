#!/bin/sh
# For tests that run the Windows package under Wine. Include it from the root of the checkout. Then:
#   wine_begin FOLDER    makes a new Wine in that empty folder, unpacks the zip there, and sets `package`
#   wine "$package/muster-cli.exe" run FILE    where FILE may be a path of Linux
#   wine_end             ends every process of that Wine, and of no other

wine_zip=${WINDOWS_ZIP:-$(pwd)/build/muster-$(sed -n 's/^.define MUSTER_VERSION "\(.*\)"/\1/p' src/include/muster.h)-windows.zip}

wine_begin() {
    [ -f "$wine_zip" ] || { echo "There is no $wine_zip: run 'make windows' first." >&2 && return 1; }
    # No offer to download Mono or Gecko, no entries in the desktop's menus, and none of its speakers.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winepulse.drv=d' ALSA_CONFIG_PATH=/dev/null
    export WINEDEBUG=-all WINEPREFIX="$1/wine"
    export LC_ALL=C.UTF-8 # Wine reads file names by it
    wine_made=$WINEPREFIX
    package="$1/игры и 地図/$(basename "$wine_zip" .zip)"
    mkdir "$WINEPREFIX" && unzip -q "$wine_zip" -d "$(dirname "$package")" &&
        wineserver --persistent && wine wineboot --init >"$1/wineboot.log" 2>&1
}

wine_end() {
    [ -z "${wine_made:-}" ] || WINEPREFIX=$wine_made wineserver --kill || true
    [ -z "${wine_made:-}" ] || WINEPREFIX=$wine_made wineserver --wait
}
