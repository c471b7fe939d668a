# The typefaces that the program embeds.
set(font_folders /usr/share/fonts /usr/local/share/fonts)
set(font_subfolders opentype/inter truetype/font-awesome rsms-inter-fonts inter fontawesome TTF OTF)
find_file(SCREE_FONT_REGULAR NAMES Inter-Medium.otf Inter-Medium.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(SCREE_FONT_BOLD NAMES Inter-Bold.otf Inter-Bold.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(SCREE_FONT_ICONS NAMES fontawesome-webfont.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
