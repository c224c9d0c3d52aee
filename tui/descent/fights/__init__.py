"""The screen and the words of runs whose fights are played blow by blow."""
