from livingkb.cli import main

main()
