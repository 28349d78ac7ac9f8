from encoders.cli.main import main

main()
